/** The one way in which a tool is called: check, approve, run, hide secrets, record. */

import { onAbort, unlessAborted } from '../context/abort.ts';
import { lostItsAnswer, withLostAnswer } from '../context/lost-answer.ts';
import { tracer } from '../context/tracing.ts';
import { EnsayoError, type ModelError, reasonOf } from '../definitions/errors.ts';
import { asSentence, CallFailure } from '../definitions/failures.ts';
import { asText, type Json, toJson } from '../definitions/json.ts';
import { inMib, limits } from '../definitions/limits.ts';
import type { Decision } from '../definitions/pending.ts';
import { type Reason, reason, redact, sentences, withData } from '../definitions/reason.ts';
import type { Call, CallEnd, StartedCall } from '../definitions/records.ts';
import { byteLength, clip } from '../definitions/text.ts';
import { callSpan } from './spans.ts';
import { type CallContext, inputFault, Pause, type Resume, type Scope, type Tool } from './tool.ts';

const LONGEST_ERROR = 10_000;
const STOPPED = reason('agent.callStopped');

export const UNFINISHED = {
  ok: false,
  ...withData('error', reason('agent.callUnfinished')),
  unfinished: true,
} as const;

/** A model that a tool depends on is down. That ends the whole step; it is no ordinary failed call. */
export class NestedModelError extends EnsayoError {
  override readonly cause: ModelError;

  constructor(cause: ModelError) {
    super(cause.code, cause.reason);
    this.cause = cause;
  }
}

/**
 * Resolves even when the tool fails: the model has to see a failure to recover from it.
 * A `resume` with no frames is the decision on this very call; with frames, on a call inside it.
 */
export const callTool: typeof makeCall = (tool, input, scope, resume) =>
  tracer
    ? tracer.span(callSpan(tool, input), () => makeCall(tool, input, scope, resume))
    : makeCall(tool, input, scope, resume);

async function makeCall(
  tool: Tool,
  input: Json,
  scope: Scope,
  resume?: Resume & { startedId?: string },
): Promise<Call | Pause> {
  const badInput = await unlessAborted(inputFault(tool, input), scope.signal).catch((error: unknown) => {
    if (!scope.signal?.aborted) throw error;
  });
  const fault = badInput
    ? reason('agent.invalidInput', { tool: tool.name, fault: badInput })
    : scope.rights && (await scope.rights(tool.name));
  const lacksApproval = tool.approval && !resume;
  if (lacksApproval && !fault && !scope.signal?.aborted) return new Pause({ tool: tool.name, input });

  const { call, finish } = startRecord(tool, input, scope, resume?.startedId);
  const inner = resume?.frames.length ? resume : undefined;
  if (fault || (scope.signal?.aborted && !inner))
    return finish({ ok: false, notMade: true, ...withData('error', fault || STOPPED) });
  if (resume && !inner && !resume.decision.approved)
    return finish({ ok: false, notMade: true, ...withData('error', refusalOf(resume.decision)) });

  try {
    const output = await runInTime(tool, toJson(input), { callId: call.id, scope, resume: inner });
    if (output instanceof Pause) return new Pause(output.call, output.frames, call.id);
    return finish(withinLimit(tool.secrets.hideInJson(toJson(output))));
  } catch (error) {
    const why = redact(reasonOf(error), (text) => clip(tool.secrets.hideIn(text), LONGEST_ERROR));
    const effectUnknown = mayHaveWritten(tool, call.id, scope.ledger.toolsUsed, lostItsAnswer(error));
    const said = effectUnknown ? sentences(asSentence(why), reason('agent.effectUnknown')) : why;
    const failed = finish({ ok: false, ...withData('error', said), ...(effectUnknown && { effectUnknown }) });
    if (error instanceof NestedModelError) throw error.cause;
    return failed;
  }
}

const refusalOf = ({ reason: why }: Decision): Reason =>
  why ? reason('agent.callRefusedBecause', { why }) : reason('agent.callRefused');

/**
 * Whether the call `id` may have changed something. `wasReached` says whether the request may have reached its tool.
 * For a nested agent, the calls that it made decide, since asking it again would repeat them.
 */
function mayHaveWritten(tool: Tool, id: string, calls: readonly Call[], wasReached: boolean): boolean {
  const { executor, readOnly } = tool;
  if (!executor) return wasReached && !readOnly;
  if (executor.isOutside) return true;
  return calls.some((call) => {
    const called = call.parentId === id && executor.tools.find(({ name }) => name === call.tool);
    const mayBeDone = Boolean(call.ok || call.effectUnknown || call.unfinished);
    return called && !call.notMade && mayHaveWritten(called, call.id, calls, mayBeDone);
  });
}

/** Lists the call as it starts, so that calls stand in that order. A resumed call keeps its place. */
function startRecord(
  tool: Tool,
  input: Json,
  { ledger: { toolsUsed }, parentId, emit }: Scope,
  startedId: string | undefined,
): { call: StartedCall; finish(end: CallEnd): Call } {
  const earlier = startedId === undefined ? -1 : toolsUsed.findIndex(({ id }) => id === startedId);
  const index = earlier === -1 ? toolsUsed.length : earlier;
  const id = `call_${index + 1}`;
  const call: StartedCall = { id, tool: tool.name, input, simulated: false, ...tool.marks };
  if (parentId) call.parentId = parentId;
  toolsUsed[index] = Object.assign({}, call, UNFINISHED);
  if (earlier === -1) emit?.({ type: 'call', call });
  return {
    call,
    finish(end) {
      const finished = Object.assign({}, call, end);
      toolsUsed[index] = finished;
      emit?.({ type: 'observation', call: finished });
      return finished;
    },
  };
}

/** Stops waiting at an abort or at the tool's time limit, even if the tool ignores its signal. */
async function runInTime(
  tool: Tool,
  input: Json,
  { callId, scope, resume }: Omit<CallContext, 'signal'>,
): Promise<unknown> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let stopListening: (() => void) | undefined;
  try {
    return await new Promise((resolve, reject) => {
      let isStopped = false;
      const stop = (why: Reason): void => {
        const error = withLostAnswer(new CallFailure(why));
        isStopped = true;
        reject(error);
        controller.abort(error);
      };
      stopListening = onAbort(scope.signal, () => stop(STOPPED));
      if (isStopped) return;
      const ms = tool.timeoutMs;
      if (ms !== undefined)
        timer = setTimeout(() => stop(reason('agent.callTimedOut', { tool: tool.name, ms })), ms);
      const output = tool.execute(input, {
        callId,
        scope,
        resume,
        // Node makes a controller's signal on first use, which is slow; most tools never look at it.
        get signal() {
          return controller.signal;
        },
      });
      Promise.resolve(output).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    stopListening?.();
  }
}

function withinLimit(output: Json): CallEnd {
  const text = asText(output);
  const limit = limits.toolOutputBytes;
  // A character takes at most three bytes, so most outputs need no counting.
  if (text.length * 3 <= limit || byteLength(text) <= limit) return { ok: true, output };
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(limit));
  const mark = `\n[Cut: the output passed the limit of ${inMib(limit)}.]`;
  return { ok: true, output: text.slice(0, read) + mark, truncated: true };
}
