import { createInterface, type Interface } from 'node:readline';
import type { Terminal } from './terminal.ts';

/** Lines from standard input, typed or piped. Nothing is read until one is asked for. */
export class Prompts {
  readonly #terminal: Terminal;
  #reader: Interface | undefined;
  #lines: AsyncIterator<string> | undefined;
  #isAsking = false;
  #isClosed = false;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  /** Undefined at the end of the input, and at Ctrl-C. */
  async ask(prompt: string): Promise<string | undefined> {
    const { canAsk } = this.#terminal;
    if (!this.#reader) {
      const reader = createInterface({ input: process.stdin, output: canAsk ? process.stderr : undefined });
      // In a terminal, readline takes Ctrl-C for itself. A step that is under way should get it.
      reader.on('SIGINT', () => (this.#isAsking ? reader.close() : process.kill(process.pid, 'SIGINT')));
      this.#reader = reader;
      this.#lines = reader[Symbol.asyncIterator]();
    }
    if (canAsk && !this.#isClosed) {
      this.#terminal.status('');
      this.#reader.setPrompt(prompt);
      this.#reader.prompt();
    }
    this.#isAsking = true;
    const line = await this.#lines?.next();
    this.#isAsking = false;
    this.#isClosed = line?.done !== false;
    if (this.#isClosed && canAsk) this.#terminal.note('');
    return line?.value;
  }

  /** Any answer but yes counts as no. Returns undefined at the end of the input, and at Ctrl-C. */
  async confirm(question: string): Promise<boolean | undefined> {
    const reply = await this.ask(`${question} [y/N] `);
    return reply === undefined ? undefined : /^y(?:es)?$/i.test(reply.trim());
  }
}
