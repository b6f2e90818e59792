/** The objects that the library returns. Each wraps an engine object that users do not see. */

import * as z from 'zod';
import { type AgentResponse, callDirectly, resumeStep, runStep, type StepOptions } from '../agent/step.ts';
import { type AgentEvent, streamStep } from '../agent/stream.ts';
import type { Tool as EngineTool, Executor } from '../agent/tool.ts';
import { EnsayoError, invalid, ModelError, within } from '../definitions/errors.ts';
import { isObject, type Json, toJson } from '../definitions/json.ts';
import { code, parse, settings } from '../definitions/parse.ts';
import {
  type Decision,
  decision as decisionSchema,
  type Pending,
  pending as pendingSchema,
} from '../definitions/pending.ts';
import type { StepEvent } from '../definitions/records.ts';
import { type Message, message } from '../definitions/values.ts';
import { findBadLink, ownLinks } from '../simulation/links.ts';
import { ToolIndex } from '../simulation/tool-index.ts';
import { exactPending, withPlainPending } from './plain-pending.ts';
import { stringifiable } from './stringifiable.ts';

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

export const anAgent = code<AgentHandle>(
  isAgent,
  'Give an agent made by createAgent, createFlow or createOutsideAgent.',
);

const ORIGINAL = Symbol.for('ensayo.original');

/** A copy of a tool is refused: a change to it, such as another `run`, would be ignored and the real tool called. */
export const isCopiedTool = (tool: object): boolean => ORIGINAL in tool && tool[ORIGINAL] !== tool;

export function toHandle(tool: EngineTool): Tool {
  const handle: Tool = {
    ...tool,
    async run(input, { signal } = {}) {
      const { call } = await callDirectly(tool, toJson(input), { signal });
      if (call.ok) return stringifiable(call.output);
      throw new EnsayoError('call_failed', call.error);
    },
  };
  return Object.assign(handle, { [ORIGINAL]: handle });
}

/** Makes a step's result, or its error's progress, safe for a program to save with JSON.stringify. */
async function forProgram(step: Promise<AgentResponse>): Promise<AgentResponse> {
  try {
    return stringifiable(withPlainPending(await step));
  } catch (error) {
    if (error instanceof ModelError) stringifiable(error.progress);
    throw error;
  }
}

const runOptions = settings({ history: z.array(message).default([]), signal: z.unknown().optional() });

export function toAgent(executor: Executor): AgentHandle {
  const bad = findBadLink(executor.tools, ownLinks(new ToolIndex(executor.tools).find));
  if (bad) throw invalid([bad.tool, 'simulation'], bad.message);

  async function step(input: string, given: RunOptions, { signal, emit }: StepOptions) {
    if (typeof input !== 'string') throw invalid(['input'], "Give the user's message as text.");
    const { history } = parse(runOptions, given);
    const send = emit && ((event: StepEvent) => emit(stringifiable(event)));
    return forProgram(runStep(executor, input, history, { signal, emit: send }));
  }

  return {
    [EXECUTOR]: executor,
    run: (input, given = {}) => step(input, given, { signal: given?.signal }),
    stream: (input, given = {}) => streamStep((options) => step(input, given, options), given.signal),
    async resume(pending, decision, { signal } = {}) {
      const paused = within(['pending'], () => parse(pendingSchema, pending));
      return forProgram(
        resumeStep(executor, exactPending(paused), parse(decisionSchema, decision), { signal }),
      );
    },
  };
}
