/** The sandboxes of one attempt. Each is made when it is first used, and tools with one seed share it. */

import type { Tool, ToolFace } from '../agent/tool.ts';
import { EnsayoError, messageOf } from '../definitions/errors.ts';
import { causeOf, failure } from '../definitions/failures.ts';
import { reason } from '../definitions/reason.ts';
import type { SandboxSimulation, Seed } from '../definitions/simulation.ts';
import { type DatabaseAddress, DIALECT_NAMES, sqlLimits } from '../definitions/sql.ts';
import type { Copy } from '../integrations/sql/copy.ts';
import { askDatabase } from '../integrations/sql/database.ts';
import type { AttemptState } from './attempt-state.ts';
import { beforeExit, isExiting } from './sandbox-exit.ts';

/** Runs a database tool's statement on a private copy of a seed. It is never given the tool's own connection. */
export function sandboxAnswer(
  face: ToolFace,
  sandbox: SandboxSimulation,
  state: AttemptState,
): Tool['execute'] {
  const { name, statement } = face;
  state.sandboxes.add(face, sandbox);
  return (input, { signal }) => {
    if (!statement) throw state.cannotAnswer(name, reason('simulation.notADatabaseTool'));
    return state.sandboxes.use(name, (copy) => {
      if (statement.dialect && statement.dialect !== copy.dialect) {
        const [real, rehearsed] = [DIALECT_NAMES[statement.dialect], DIALECT_NAMES[copy.dialect]];
        state.warn(reason('simulation.otherDialect', { tool: name, real, rehearsed }));
      }
      return askDatabase(copy, { ...face, statement }, input, signal);
    });
  };
}

export class Sandboxes {
  readonly #state: AttemptState;
  readonly #byTool = new Map<string, { face: ToolFace; sandbox: SandboxSimulation }>();
  readonly #bySeed = new Map<string, Promise<Copy>>();

  constructor(state: AttemptState) {
    this.#state = state;
  }

  add(face: ToolFace, sandbox: SandboxSimulation): void {
    this.#byTool.set(face.name, { face, sandbox });
  }

  get tools(): string[] {
    return [...this.#byTool.keys()];
  }

  /** One tool for each different seed. */
  distinctTools(): string[] {
    return [...new Map(this.tools.map((tool) => [this.#seedOf(tool).location, tool])).values()];
  }

  /** Lets `work` ask the sandbox of `tool`. One that cannot be opened or reached is recorded as a failure. */
  async use<Result>(tool: string, work: (copy: DatabaseAddress) => Promise<Result>): Promise<Result> {
    const seed = this.#seedOf(tool);
    const copy = this.#bySeed.get(seed.location) ?? this.#open(seed);
    const { address } = await copy.catch((error: unknown) => {
      throw this.#cannotAnswer(tool, error);
    });
    return work(address).catch((error: unknown) => {
      throw error instanceof EnsayoError && error.code === 'unreachable'
        ? this.#cannotAnswer(tool, error)
        : error;
    });
  }

  /** A call may time out while its sandbox is being made. This waits to learn whether making it fails. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#bySeed.values());
  }

  #seedOf(tool: string): Seed {
    const sandbox = this.#byTool.get(tool)?.sandbox;
    if (!sandbox) throw failure('simulation.noSandbox', { tool });
    try {
      return sandbox.seed();
    } catch (error) {
      throw this.#cannotAnswer(tool, error);
    }
  }

  #open(seed: Seed): Promise<Copy> {
    if (this.#state.isClosed || isExiting()) return Promise.reject(failure('simulation.attemptEnded'));
    const closing = new AbortController();
    const tooSlow = failure('simulation.sandboxTooSlow', { ms: sqlLimits.timeoutMs });
    const timer = setTimeout(() => closing.abort(tooSlow), sqlLimits.timeoutMs);
    const copy = import('../integrations/sql/copy.ts')
      .then(({ copyOf }) => copyOf(seed, closing.signal))
      .finally(() => clearTimeout(timer));
    this.#bySeed.set(seed.location, copy);

    // The attempt may end while the copy is still being made.
    const drop = async (): Promise<void> => {
      closing.abort();
      const made = await copy.catch(() => undefined);
      await made?.drop().catch((error: unknown) => process.emitWarning(messageOf(error)));
    };
    this.#state.onClose(beforeExit(drop));
    return copy;
  }

  #cannotAnswer(tool: string, error: unknown): Error {
    const cause = this.#byTool.get(tool)?.face.secrets.hideInReason(causeOf(error)) ?? '';
    return this.#state.cannotAnswer(tool, reason('simulation.sandboxNotOpened', { cause }));
  }
}
