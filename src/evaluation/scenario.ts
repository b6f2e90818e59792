import type { Model } from '../agent/model.ts';
import type { Executor, Tool } from '../agent/tool.ts';
import type { Message } from '../definitions/values.ts';
import type { Overrides } from '../simulation/rehearsal.ts';
import type { Check } from './checks/check.ts';

/** A scenario that is ready to run. */
export interface Scenario {
  name: string;
  tags: string[] | undefined;
  history: readonly Message[];
  now: string | undefined;
  overrides: Overrides;
  steps: { say: string; checks: Check[] }[];
  /** Points a fault in this scenario's definition at the place where it was written. */
  locate(error: unknown): unknown;
}

export interface Evaluation {
  name: string;
  agent: Executor;
  /** Tools besides the agent's own that simulated versions, overrides and leave-outs may name. */
  otherTools: readonly Tool[];
  overrides: Overrides;
  leaveOut: readonly string[];
  strict: boolean;
  /** By default, the agent's own. */
  judgeModel?: Model;
  /** Goes through the scenarios from the start, each time it is called. They need not all fit in memory. */
  scenarios(): Iterable<Scenario> | AsyncIterable<Scenario>;
}
