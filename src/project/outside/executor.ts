/** Makes an agent of anything that answers a conversation when it is lent some tools. */

import { checkUniqueNames } from '../../agent/executor.ts';
import type { Secrets } from '../../agent/secrets.ts';
import type { Executor, Scope, StepOutcome, Tool } from '../../agent/tool.ts';
import { onAbort } from '../../context/abort.ts';
import { EnsayoError, ModelError, reasonOf } from '../../definitions/errors.ts';
import { reason, redact } from '../../definitions/reason.ts';
import type { Usage } from '../../definitions/records.ts';
import { clip } from '../../definitions/text.ts';
import type { Message } from '../../definitions/values.ts';
import type { ServedTool } from '../../gateway/served-tools.ts';
import { lendTools } from './loan.ts';

const LONGEST_ERROR = 4000;

export interface OutsideMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface Turn {
  messages: OutsideMessage[];
  tools: readonly ServedTool[];
  /** Aborts when the step ends, for whatever reason. */
  signal: AbortSignal;
}

export interface OutsideReply {
  text: string;
  usage?: Usage;
  /** The text is not whole, and so is no answer. */
  cutOff?: boolean;
}

export interface OutsideAgent {
  /** Settles soon after the turn's signal aborts. Its errors go on from "The outside agent …". */
  respond(turn: Turn): Promise<OutsideReply>;
  timeoutMs: number;
  secrets: Secrets;
}

/** Asks an agent in another process, which finds its tools at `toolsUrl`. */
export type AskOutsideAgent = (turn: Omit<Turn, 'tools'> & { toolsUrl: string }) => Promise<OutsideReply>;

export function outsideExecutor(agent: OutsideAgent, tools: readonly Tool[]): Executor {
  checkUniqueNames(tools);
  return {
    tools,
    isOutside: true,
    withTools: (offered) => outsideExecutor(agent, offered),
    async execute(start, scope) {
      if (!('input' in start))
        throw new EnsayoError('cannot_resume', reason('integrations.outsideNeverPauses'));
      const history: Message[] = [...start.history, { role: 'user', content: start.input }];
      const reply = scope.signal?.aborted
        ? undefined
        : await takeTurn(agent, tools, withoutToolCalls(history), scope);
      if (!reply)
        return { status: 'aborted', output: '', raw: '', history, error: reason('integrations.stepStopped') };
      return outcomeOf({ ...reply, text: agent.secrets.hideIn(reply.text) }, history, scope);
    },
  };
}

/** The conversation without the tool calls and results of an agent that had it before. */
function withoutToolCalls(history: readonly Message[]): OutsideMessage[] {
  return history.flatMap(({ role, content }, index) => {
    const isAnswer = role === 'assistant' && history[index + 1]?.role !== 'tool';
    return role === 'system' || role === 'user' || isAnswer ? { role, content } : [];
  });
}

/** Undefined when the step was stopped. By the time it settles, no call is under way and none can be made. */
async function takeTurn(
  { respond, timeoutMs, secrets }: OutsideAgent,
  tools: readonly Tool[],
  messages: OutsideMessage[],
  scope: Scope,
): Promise<OutsideReply | undefined> {
  const step = new AbortController();
  const { signal } = step;
  const loan = lendTools(tools, scope, step);
  const stopListening = onAbort(scope.signal, () => step.abort());
  const timer = setTimeout(() => {
    step.abort(new ModelError(reason('integrations.outsideTimedOut', { ms: timeoutMs })));
  }, timeoutMs);
  try {
    const reply = await respond({ messages, tools: loan.tools, signal });
    signal.throwIfAborted();
    return reply;
  } catch (error) {
    if (scope.signal?.aborted) return undefined;
    if (signal.aborted) throw signal.reason;
    const whole = secrets.hideInReason(reason('integrations.outsideFailed', { fault: reasonOf(error) }));
    throw new ModelError(redact(whole, (text) => clip(text, LONGEST_ERROR)));
  } finally {
    clearTimeout(timer);
    stopListening();
    step.abort();
    await Promise.allSettled(loan.calls);
  }
}

function outcomeOf(
  { text: raw, usage, cutOff }: OutsideReply,
  history: Message[],
  scope: Scope,
): StepOutcome {
  scope.ledger.usage.inputTokens += usage?.inputTokens ?? 0;
  scope.ledger.usage.outputTokens += usage?.outputTokens ?? 0;
  const output = raw.trim();
  if (cutOff || output === '') {
    const error = reason(cutOff ? 'integrations.outsideCutOff' : 'integrations.outsideEmpty');
    return { status: 'failed', output: '', raw, history, error };
  }
  scope.emit?.({ type: 'text', text: output });
  return { status: 'answered', output, raw, history: [...history, { role: 'assistant', content: output }] };
}
