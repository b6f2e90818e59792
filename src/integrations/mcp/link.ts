/** The contract between a connection and what carries its messages: a child process, or HTTP. */

import type { Transport } from '@modelcontextprotocol/client';
import { inMib } from '../../definitions/limits.ts';
import { type Reason, reason } from '../../definitions/reason.ts';

/** Above the limit on a tool's output, since a result often holds its value twice, and escaped. */
export const MESSAGE_BYTES = 32 * 1024 * 1024;

export const TOO_LARGE = reason('mcp.messageTooLarge', { size: inMib(MESSAGE_BYTES) });

/** `close` may be called more than once, and always waits until the link has closed. */
export interface Link extends Transport {
  /** How a sentence about the server starts. It holds no secret. */
  readonly subject: Reason;
  /** What ended the link, as the rest of that sentence. */
  readonly fault?: Reason;
  /** How many messages have come. It is counted only for a process, which can be replaced if it hangs. */
  readonly messagesReceived?: number;
  /** The last of what the server has logged, with secrets hidden. */
  recentLog?(): string;
}

/** The keys under which a server's messages hold users' values, which have to pass the SDK unchanged. */
export const VALUE_KEYS = ['structuredContent', 'inputSchema', 'outputSchema'];
