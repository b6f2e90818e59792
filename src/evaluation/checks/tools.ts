/** Checks on the tools used. A failed call counts as a call, unless `ok` says otherwise. */

import { asToolGetsIt, checkCanMatch, inputMatcher } from '../../agent/patterns/on-input.ts';
import type { ToolFace } from '../../agent/tool.ts';
import { toolList } from '../../agent/tool-names.ts';
import type { CheckSettings } from '../../definitions/check.ts';
import { within } from '../../definitions/errors.ts';
import type { Json } from '../../definitions/json.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import type { Call } from '../../definitions/records.ts';
import { quote } from '../../definitions/text.ts';
import { failQuoting, type RejectionSummary, summariseAll, summariseCallsTo } from '../rejections.ts';
import { type Check, fail, pass } from './check.ts';

const MOST_INPUTS = 5;

const namesOf = (calls: Call[]): Reason => toolList(calls.map(({ tool }) => tool));

const whatWasCalled = (calls: Call[]): Reason =>
  calls.length === 0 ? reason('checks.noCalls') : reason('checks.callsWere', { names: namesOf(calls) });

function howItWasCalled(tool: string, calls: Call[], countsFailures: boolean): Reason {
  const own = calls.filter((call) => call.tool === tool);
  if (own.length === 0) return whatWasCalled(calls);
  const inputs = own.slice(0, MOST_INPUTS).map(({ input }) => quote(input));
  const fact = reason('checks.calledWith', { count: own.length, inputs });
  if (!countsFailures) return fact;
  return reason('checks.andFailedCalls', { fact, count: own.filter(({ ok }) => !ok).length });
}

/** Rejected calls are mentioned, so that a model which tried to call a tool does not seem never to have tried. */
function withRejected(fact: Reason, calls: Call[], rejected: RejectionSummary | undefined): Reason {
  if (!rejected) return fact;
  return calls.length === 0
    ? rejected.count
    : reason('checks.andRejected', { fact, rejected: rejected.count });
}

/** Whether the input matches as it was written, or as the tool got it. */
async function hasInput({ input }: Call, pattern: Json, faces: readonly ToolFace[]): Promise<boolean> {
  for (const { input: schema } of faces) {
    const matches = inputMatcher(pattern, schema);
    if (matches(input) || matches(await asToolGetsIt(input, schema))) return true;
  }
  return false;
}

/** Without `times`, at least once. */
export function called(tool: string, { with: input, ok, times }: CheckSettings): Check {
  const manner: Reason[] = [];
  if (ok !== undefined) manner.push(reason(ok ? 'checks.successfully' : 'checks.unsuccessfully'));
  if (input !== undefined) manner.push(reason('checks.withInput', { input: quote(input) }));
  if (times) manner.push(reason('checks.times', { count: times }));
  return {
    tools: [tool],
    checkAgainst(facesOf) {
      const schemas = facesOf(tool).map((face) => face.input);
      if (input !== undefined) within(['with'], () => checkCanMatch(input, schemas));
    },
    async judge({ toolsUsed }, _state, { rejected, facesOf }) {
      const found: Call[] = [];
      for (const call of toolsUsed) {
        if (call.tool !== tool || (ok !== undefined && call.ok !== ok)) continue;
        if (input === undefined || (await hasInput(call, input, facesOf(tool)))) found.push(call);
      }
      const passed = times === undefined ? found.length > 0 : found.length === times;
      if (passed) return pass(reason(times === 0 ? 'checks.notCalled' : 'checks.called', { tool, manner }));
      // A misspelt or cut-off call may have been meant for this tool.
      const isUncalled = toolsUsed.every((call) => call.tool !== tool);
      const summary = summariseCallsTo([tool], rejected) ?? (isUncalled ? summariseAll(rejected) : undefined);
      const fact = withRejected(howItWasCalled(tool, toolsUsed, ok !== undefined), toolsUsed, summary);
      const code = times === 0 ? 'checks.expectedNotCalled' : 'checks.expectedCalled';
      return failQuoting(reason(code, { tool, manner, fact }), summary?.quotation);
    },
  };
}

/** Other calls may come between. */
export function order(tools: string[]): Check {
  return {
    tools,
    judge({ toolsUsed }, _state, { rejected }) {
      const seen = toolsUsed.reduce((next, { tool }) => (tool === tools[next] ? next + 1 : next), 0);
      if (seen === tools.length) return pass(reason('checks.inOrder', { tools }));
      const summary =
        summariseCallsTo([...tools.slice(seen), ...tools], rejected) ??
        (toolsUsed.length === 0 ? summariseAll(rejected) : undefined);
      const fact = withRejected(whatWasCalled(toolsUsed), toolsUsed, summary);
      return failQuoting(reason('checks.expectedOrder', { tools, fact }), summary?.quotation);
    },
  };
}

export function maxCalls(most: number): Check {
  return {
    judge({ toolsUsed }) {
      const count = toolsUsed.length;
      if (count <= most) return pass(reason('checks.withinMaxCalls', { count, most }));
      return fail(reason('checks.overMaxCalls', { count, most, names: namesOf(toolsUsed) }));
    },
  };
}
