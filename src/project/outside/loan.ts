/** The tools that an outside agent has for one step. Their calls count in that step, and stop with it. */

import { AsyncLocalStorage } from 'node:async_hooks';
import type { Scope, Tool } from '../../agent/tool.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import type { Json } from '../../definitions/json.ts';
import type { Decision } from '../../definitions/pending.ts';
import { reason } from '../../definitions/reason.ts';
import {
  type ApprovalCheck,
  callWithoutPausing,
  type ServedCall,
  type ServedTool,
  serve,
} from '../../gateway/served-tools.ts';

export interface Loan {
  tools: ServedTool[];
  /** One for each call so far. It resolves once the call's record is final. */
  calls: Promise<unknown>[];
}

/** Asks one question at a time, so that a person's reply cannot be taken for that to another call. */
function approvalCheckFor({ decide }: Scope): ApprovalCheck {
  let lastAsked: Promise<Decision | undefined> = Promise.resolve(undefined);
  return async (call) => {
    lastAsked = lastAsked.then(() => decide?.(call));
    const decision = await lastAsked;
    if (!decision) return reason('integrations.nobodyToAsk', { tool: call.tool });
    return decision.approved ? undefined : reason('agent.callRefused');
  };
}

export function lendTools(tools: readonly Tool[], scope: Scope, step: AbortController): Loan {
  // A call may arrive through a server or a queue, in another rehearsal's context or none. It runs in this step's.
  const inThisStep = AsyncLocalStorage.snapshot();
  const checkApproval = approvalCheckFor(scope);
  const calls: Promise<unknown>[] = [];
  let lastListed: Promise<void> = Promise.resolve();

  /** Calls run at once, but are listed in the order of asking, however long each input takes to check. */
  function callInOrder(tool: Tool, input: Json, signal: AbortSignal): Promise<ServedCall> {
    const earlier = lastListed;
    let markListed = (): void => {};
    lastListed = new Promise((resolve) => {
      markListed = resolve;
    });
    const emit: Scope['emit'] = (event) => {
      markListed();
      scope.emit?.(event);
    };
    return earlier
      .then(() => callWithoutPausing(tool, input, { ...scope, signal, emit }, checkApproval))
      .finally(markListed);
  }

  const lent = tools.map((tool) =>
    serve(tool, async (input, ownSignal) => {
      if (step.signal.aborted)
        throw new EnsayoError('step_ended', reason('integrations.stepEnded', { tool: tool.name }));
      const signal = ownSignal ? AbortSignal.any([step.signal, ownSignal]) : step.signal;
      const call = inThisStep(() => callInOrder(tool, input, signal));
      // The model of a nested agent is down. That ends the step, whatever the outside agent makes of it.
      calls.push(call.catch((error: unknown) => step.abort(error)));
      return call;
    }),
  );
  return { tools: lent, calls };
}
