/** Tools as they are handed to an agent that was not built with Ensayo. Every call goes through `callTool`. */

import { callTool } from '../agent/call-tool.ts';
import type { ToolSpec } from '../agent/model.ts';
import { directInput, emptyLedger } from '../agent/step.ts';
import { Pause, type Scope, type Tool } from '../agent/tool.ts';
import { CallFailure } from '../definitions/failures.ts';
import { isObject, type Json } from '../definitions/json.ts';
import type { ToolCall } from '../definitions/pending.ts';
import { type ReasonOrText, reason } from '../definitions/reason.ts';
import type { Call } from '../definitions/records.ts';
import type { Rehearsal } from '../simulation/rehearsal.ts';

export interface ServedCall {
  call: Call;
  /** The scripted model had a part in it. */
  scripted: boolean;
}

export interface ServedTool extends ToolSpec {
  /** The `$schema` of its input. */
  dialect: string | undefined;
  readOnly: boolean;
  /** Resolves even when the tool fails. Rejects when no call could be made, or a model behind it is down. */
  call(input: Json, signal: AbortSignal | undefined): Promise<ServedCall>;
}

/** Says why a call that needs approval may not be made. Undefined approves it. */
export type ApprovalCheck = (call: ToolCall) => ReasonOrText | undefined | Promise<ReasonOrText | undefined>;

/** `call` is given the input as the tool takes it, so plain text is no longer wrapped in `{ input }`. */
export function serve(tool: Tool, call: ServedTool['call']): ServedTool {
  const { name, description, input, readOnly = false } = tool;
  const unwrapped = (given: Json): Json => {
    if (input) return directInput(tool, given);
    return isObject(given) && typeof given.input === 'string' ? given.input : given;
  };
  return {
    name,
    description,
    input: input?.json,
    dialect: input?.dialect,
    readOnly,
    call: (given, signal) => call(unwrapped(given), signal),
  };
}

/** A caller from outside cannot be paused, so each approval is settled while it waits. */
export async function callWithoutPausing(
  tool: Tool,
  input: Json,
  scope: Scope,
  checkApproval: ApprovalCheck,
): Promise<ServedCall> {
  let end = await callTool(tool, input, scope);
  while (end instanceof Pause) {
    const { call, frames, startedId } = end;
    const refusal = await checkApproval(call);
    const answering = refusal === undefined ? tool : failingWith(refusal, tool);
    end = await callTool(answering, input, scope, { frames, startedId, decision: { approved: true } });
    if (refusal !== undefined && frames.length === 0) Object.assign(end, { notMade: true });
  }
  return { call: end, scripted: scope.ledger.scripted };
}

const failingWith = (message: ReasonOrText, tool: Tool): Tool => ({
  ...tool,
  execute: () => Promise.reject(new CallFailure(message)),
});

/** A call that belongs to no step. Nothing is kept of it, so a gateway's memory stays flat. */
const ownScope = (signal: AbortSignal | undefined, checkApproval: ApprovalCheck): Scope => ({
  ledger: emptyLedger(),
  signal,
  emit: undefined,
  decide: async (call) => ((await checkApproval(call)) === undefined ? { approved: true } : undefined),
});

export function liveTools(tools: readonly Tool[], checkApproval: ApprovalCheck): ServedTool[] {
  return tools.map((tool) =>
    serve(tool, (input, signal) =>
      callWithoutPausing(tool, input, ownScope(signal, checkApproval), checkApproval),
    ),
  );
}

/** Serves the tools that the gate has built. A request does not carry the rehearsal's context, so each call is run inside it. */
export function rehearsalTools({ tools, within }: ReturnType<Rehearsal['openTools']>): ServedTool[] {
  const nobodyApproves: ApprovalCheck = ({ tool }) => reason('integrations.rehearsalCannotApprove', { tool });
  return liveTools(tools, nobodyApproves).map((tool) => ({
    ...tool,
    call: (input, signal) => within(() => tool.call(input, signal)),
  }));
}
