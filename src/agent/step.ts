/** One step, from its input to its Response. */

import { ModelError } from '../definitions/errors.ts';
import { asText, type Json, toJson } from '../definitions/json.ts';
import { type Decision, PENDING_FORMAT, type Pending } from '../definitions/pending.ts';
import type { Call, Status, StepEvent, Usage } from '../definitions/records.ts';
import { noUsage } from '../definitions/usage.ts';
import type { Message } from '../definitions/values.ts';
import { callTool } from './call-tool.ts';
import { execute } from './execute.ts';
import { type Executor, type Ledger, Pause, type Scope, type Start, type Tool } from './tool.ts';

export interface AgentOutput {
  output: string;
  /** One for each call that succeeded. */
  source_documents: { page_content: string; metadata: { source: 'tool_output'; tool: string } }[];
}

export interface ResponseFields {
  status: Status;
  /** The answer as plain text. Empty unless the status is `answered`. */
  output: string;
  /** The last reply, with its tags. */
  raw: string;
  toolsUsed: Call[];
  usage: Usage;
  /** Pass it to the next step to go on with the conversation. */
  history: Message[];
  /** Why there is no answer. */
  error?: string;
  /** Present when the status is `awaiting_approval`. Plain JSON, for `resume`. */
  pending?: Pending;
  /** The replies came from the scripted model. */
  scripted?: boolean;
}

export interface AgentResponse extends ResponseFields {
  toJSON(): ResponseFields & { agent_output: AgentOutput };
}

export interface StepOptions {
  signal?: AbortSignal;
  emit?: (event: StepEvent) => void;
  holdsUndeclaredText?: boolean;
  now?: string;
  decide?: Scope['decide'];
  tap?: Scope['tap'];
}

export const emptyLedger = (): Ledger => ({
  toolsUsed: [],
  usage: noUsage(),
  scripted: false,
});

export function runStep(
  executor: Executor,
  input: string,
  history: readonly Message[],
  options: StepOptions,
): Promise<AgentResponse> {
  return carryOut(executor, { input, history }, emptyLedger(), options);
}

export function resumeStep(
  executor: Executor,
  pending: Pending,
  decision: Decision,
  options: StepOptions,
): Promise<AgentResponse> {
  const { frames, toolsUsed, usage } = structuredClone(pending);
  return carryOut(executor, { frames, decision }, { toolsUsed, usage, scripted: false }, options);
}

async function carryOut(
  executor: Executor,
  start: Start,
  ledger: Ledger,
  { signal, emit, holdsUndeclaredText, now, decide, tap }: StepOptions,
): Promise<AgentResponse> {
  const { toolsUsed, usage } = ledger;
  const scope = { ledger, signal, emit, holdsUndeclaredText, now, decide, tap };
  const { pause, ...outcome } = await execute(executor, start, scope).catch((error) => {
    // A provider may give one error to many steps, and each needs its own progress.
    if (!(error instanceof ModelError)) throw error;
    throw Object.assign(new ModelError(error.message), { progress: { toolsUsed, usage } });
  });
  const response: ResponseFields = { ...outcome, toolsUsed, usage };
  if (pause) {
    const { call, frames } = pause;
    response.pending = toJson({
      format: PENDING_FORMAT,
      call,
      frames,
      toolsUsed,
      usage,
    }) as unknown as Pending;
  }
  if (ledger.scripted) response.scripted = true;
  return Object.defineProperty(response, 'toJSON', { value: toJSON }) as AgentResponse;
}

function toJSON(this: ResponseFields): ReturnType<AgentResponse['toJSON']> {
  const source_documents = this.toolsUsed.flatMap((call) =>
    call.ok
      ? { page_content: asText(call.output), metadata: { source: 'tool_output' as const, tool: call.tool } }
      : [],
  );
  return { ...this, agent_output: { output: this.output, source_documents } };
}

/** A person calls a tool, and approves by doing so. An agent behind it still has nobody to ask. */
export async function callDirectly(
  tool: Tool,
  input: Json,
  { signal, emit }: StepOptions = {},
): Promise<{ call: Call; scripted: boolean }> {
  const ledger = emptyLedger();
  const end = await callTool(
    tool,
    input,
    { ledger, signal, emit },
    { frames: [], decision: { approved: true } },
  );
  if (!(end instanceof Pause)) return { call: end, scripted: ledger.scripted };
  const error = `The agent wants to call "${end.call.tool}", which needs approval. Ask the agent itself.`;
  const call: Call = { id: end.startedId ?? '', tool: tool.name, input, simulated: false, ok: false, error };
  return { call, scripted: ledger.scripted };
}
