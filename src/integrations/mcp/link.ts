/** The contract between a connection and what carries its messages: a child process, or HTTP. */
import type { Transport } from '@modelcontextprotocol/client';
import { inMib } from '../../definitions/limits.ts';

/** Above the limit on a tool's output, since a result often holds its value twice, and escaped. */
export const MESSAGE_BYTES = 32 * 1024 * 1024;

export const TOO_LARGE = `sent a message of more than ${inMib(MESSAGE_BYTES)}, which is refused`;

/** Closing one more than once is harmless, and always waits until it has closed. */
export interface Link extends Transport {
  /** How a sentence about the server starts. It holds no secret. */
  readonly subject: string;
  /** What ended the link, as the rest of that sentence. */
  readonly fault?: string;
  /** How many messages have come. Only where a server that has hung can be replaced. */
  readonly messagesHeard?: number;
  /** The last of what the server has logged, with secrets hidden. */
  lastWords?(): string;
}

/** The keys under which a server's messages hold users' values, which have to pass the SDK unchanged. */
export const VALUE_KEYS = ['structuredContent', 'inputSchema', 'outputSchema'];
