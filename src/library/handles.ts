/** What the library hands out. Each is a small face over an engine object that users do not see. */

import type { AgentResponse } from '../agent/step.ts';
import type { AgentEvent } from '../agent/stream.ts';
import type { Executor } from '../agent/tool.ts';
import { isObject, type Json } from '../definitions/json.ts';
import { code } from '../definitions/parse.ts';
import type { Decision, Pending } from '../definitions/pending.ts';
import type { Message } from '../definitions/values.ts';

export interface Model {
  readonly name: string;
}

export interface Tool {
  readonly name: string;
  readonly description: string;
  /** Calls the real tool, which counts as approving the call. Rejects if the call fails. */
  run(input: unknown, options?: { signal?: AbortSignal }): Promise<Json>;
}

export interface RunOptions {
  /** The `history` of the last result, or earlier messages as `{ role, content }`. */
  history?: readonly Message[];
  signal?: AbortSignal;
}

export interface Agent {
  /** One live step. Rejects only when the model cannot be reached. */
  run(input: string, options?: RunOptions): Promise<AgentResponse>;
  /** The same step as events. The last is `{ type: 'result', result }`. */
  stream(input: string, options?: RunOptions): AsyncGenerator<AgentEvent, void, undefined>;
  /** Goes on with a step that is `awaiting_approval`. */
  resume(pending: Pending, decision: Decision, options?: { signal?: AbortSignal }): Promise<AgentResponse>;
}

/** A registered symbol, so that an agent made by another copy of this package is recognised too. */
export const EXECUTOR = Symbol.for('ensayo.executor');

export type AgentHandle = Agent & { [EXECUTOR]: Executor };

export const isAgent = (value: unknown): value is AgentHandle => isObject(value) && EXECUTOR in value;

export const anAgent = code<AgentHandle>(isAgent, 'Give an agent made by createAgent.');
