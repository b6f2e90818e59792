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
import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import { readJson } from '../../definitions/json.ts';
import { maskText, unmaskText } from '../../definitions/masked-json.ts';
import type { McpDefinition } from '../../definitions/mcp.ts';
import { printable, quote } from '../../definitions/text.ts';
import { type Command, openCommand } from './command.ts';
import { type Link, MESSAGE_BYTES, TOO_LARGE, VALUE_KEYS } from './link.ts';
import { ProcessGroup } from './process-group.ts';

const NEWLINE = 0x0a;
const CLOSED_OUTPUT = 'closed its standard output';
const SHOWN_LOG_CHARS = 2000;
/** Far more than is shown, so that a secret is still whole when it is looked for. */
const KEPT_LOG_CHARS = 32_000;

export class StdioLink implements Link {
  readonly subject: string;
  fault: string | undefined;
  messagesHeard = 0;
  onmessage: Link['onmessage'];
  onclose: Link['onclose'];
  /** The SDK knows a transport for stdio by these two names, and then takes silence for the older generation. */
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
    this.subject = `The MCP server ${quote(written, 120)}`;
  }

  async start(): Promise<void> {
    try {
      this.#group = new ProcessGroup(this.#command, this.#folder);
      await once(this.#group.leader, 'spawn');
    } catch (error) {
      throw new EnsayoError('unreachable', `${this.subject} could not be started: ${this.#whyNot(error)}`);
    }
    const { leader } = this.#group;
    leader.stderr.setEncoding('utf8').on('data', (text: string) => this.#note(text));
    leader.stdout.on('data', (chunk: Buffer) => this.#read(chunk));
    leader.stdout.on('end', () => this.#fail(CLOSED_OUTPUT));
    leader.on('exit', (code, signal) => {
      const fault = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      // Its output often closes first when it exits, and the exit says more.
      if (this.fault === CLOSED_OUTPUT && !this.#group?.wasSignalled) this.fault = fault;
      this.#fail(fault);
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.#closing) throw new Error('it has been stopped');
    this.#group?.leader.stdin.write(unmaskText(serializeMessage(message)));
  }

  close(): Promise<void> {
    this.#closing ??= Promise.resolve(this.#group?.end()).then(() => this.onclose?.());
    return this.#closing;
  }

  lastWords(): string {
    return printable(this.#secrets.hideIn(this.#log).slice(-SHOWN_LOG_CHARS).toWellFormed()).trim();
  }

  #whyNot(error: unknown): string {
    const program = quote(this.#command.program);
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EACCES') return `${program} is not a program that this user may run.`;
    if (code !== 'ENOENT') return `${messageOf(error)}.`;
    const fix = /\s/.test(this.#command.program)
      ? 'Give the program and each argument as separate items of "command".'
      : 'Install it, or give its path in "command".';
    return `${program} was not found. ${fix}`;
  }

  #fail(fault: string): void {
    if (this.#closing) return;
    this.fault = fault;
    void this.close();
  }

  #note(text: string): void {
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
      this.messagesHeard++;
      this.onmessage?.(message);
    } else {
      this.#note(line);
    }
  }
}

/** Undefined for a line of a log. One that lacks its newline runs into the next answer, which still counts. */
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
