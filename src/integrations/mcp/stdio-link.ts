/**
 * MCP over a child's standard input and output. The SDK's own transport ends only the first process of a
 * wrapper, keeps an idle program alive, and does not say how the server died.
 */

import { once } from 'node:events';
import {
  isJSONRPCResponse,
  type JSONRPCMessage,
  parseJSONRPCMessage,
  serializeMessage,
} from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import type { Secrets, Vault } from '../../agent/secrets.ts';
import { inRehearsal, REHEARSAL_VARIABLE } from '../../context/rehearsal.ts';
import type { McpDefinition } from '../../definitions/connector.ts';
import { asSentence, cannotReach, causeOf, failure } from '../../definitions/failures.ts';
import { readJson } from '../../definitions/json.ts';
import { maskText, unmaskText } from '../../definitions/masked-json.ts';
import { type Reason, type ReasonOrText, reason } from '../../definitions/reason.ts';
import { printable, quote } from '../../definitions/text.ts';
import { type Command, openCommand } from './command.ts';
import { type Link, MESSAGE_BYTES, TOO_LARGE, VALUE_KEYS } from './link.ts';
import { ProcessGroup } from './process-group.ts';

const NEWLINE = 0x0a;
const CLOSED_OUTPUT = reason('mcp.closedOutput');
const SHOWN_LOG_CHARS = 2000;
/** Far more than is shown, so that a secret is still whole when it is looked for. */
const KEPT_LOG_CHARS = 32_000;

export class StdioLink implements Link {
  readonly subject: Reason;
  fault: Reason | undefined;
  messagesReceived = 0;
  onmessage: Link['onmessage'];
  onclose: Link['onclose'];
  /** These two fields tell the SDK that this is stdio, where it falls back to the older protocol on silence. */
  readonly pid = null;
  readonly stderr = null;

  readonly #command: Command;
  readonly #folder: string;
  readonly #secrets: Secrets;
  #group: ProcessGroup | undefined;
  #closing: Promise<void> | undefined;
  #log = '';
  #line: Buffer[] = [];
  #lineBytes = 0;

  constructor(definition: McpDefinition, vault: Vault, folder: string) {
    const command = openCommand(definition, vault);
    const mark = inRehearsal() && { [REHEARSAL_VARIABLE]: '1' };
    this.#command = { ...command, env: { ...getDefaultEnvironment(), ...command.env, ...mark } };
    this.#folder = folder;
    this.#secrets = vault.secrets;
    const written = vault.secrets.hideIn(definition.command?.join(' ') ?? '');
    this.subject = reason('mcp.serverCommand', { command: quote(written, 120) });
  }

  async start(): Promise<void> {
    try {
      this.#group = new ProcessGroup(this.#command, this.#folder);
      await once(this.#group.leader, 'spawn');
    } catch (error) {
      throw cannotReach('mcp.notStarted', { server: this.subject, cause: this.#startFault(error) });
    }
    const { leader } = this.#group;
    leader.stderr.setEncoding('utf8').on('data', (text: string) => this.#addToLog(text));
    leader.stdout.on('data', (chunk: Buffer) => this.#read(chunk));
    leader.stdout.on('end', () => this.#fail(CLOSED_OUTPUT));
    leader.on('exit', (code, signal) => {
      const fault = signal
        ? reason('mcp.endedBySignal', { signal })
        : reason('mcp.exited', { code: String(code) });
      // Its output often closes first when it exits, and the exit says more.
      if (this.fault === CLOSED_OUTPUT && !this.#group?.wasSignalled) this.fault = fault;
      this.#fail(fault);
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.#closing) throw failure('mcp.stopped');
    this.#group?.leader.stdin.write(unmaskText(serializeMessage(message)));
  }

  close(): Promise<void> {
    this.#closing ??= Promise.resolve(this.#group?.end()).then(() => this.onclose?.());
    return this.#closing;
  }

  recentLog(): string {
    return printable(this.#secrets.hideIn(this.#log).slice(-SHOWN_LOG_CHARS).toWellFormed()).trim();
  }

  #startFault(error: unknown): ReasonOrText {
    const program = quote(this.#command.program);
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EACCES') return reason('mcp.notExecutable', { program });
    if (code !== 'ENOENT') return asSentence(causeOf(error));
    const fix = /\s/.test(this.#command.program)
      ? reason('mcp.separateArguments')
      : reason('mcp.installProgram');
    return reason('mcp.programNotFound', { program, fix });
  }

  #fail(fault: Reason): void {
    if (this.#closing) return;
    this.fault = fault;
    void this.close();
  }

  #addToLog(text: string): void {
    this.#log = (this.#log + text).slice(-KEPT_LOG_CHARS);
  }

  #read(chunk: Buffer): void {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
      this.#line.push(chunk.subarray(start, end));
      this.#lineBytes += end - start;
      start = end;
      if (this.#lineBytes > MESSAGE_BYTES) {
        this.#line = [];
        this.#group?.leader.stdout.destroy();
        this.#fail(TOO_LARGE);
        return;
      }
      if (chunk[end - 1] === NEWLINE) this.#endLine();
    }
  }

  #endLine(): void {
    const line = Buffer.concat(this.#line.splice(0)).toString();
    this.#lineBytes = 0;
    const message = messageIn(line);
    if (message) {
      this.messagesReceived++;
      this.onmessage?.(message);
    } else {
      this.#addToLog(line);
    }
  }
}

/** Undefined for a line of the server's log. A response is read even if log text comes before it on its line. */
function messageIn(line: string): JSONRPCMessage | undefined {
  const start = line.indexOf('{');
  if (start === -1) return undefined;
  try {
    const message = parseJSONRPCMessage(readJson(maskText(VALUE_KEYS, line.slice(start))));
    return start === 0 || isJSONRPCResponse(message) ? message : undefined;
  } catch {
    return undefined;
  }
}
