/** Checks on the tools used. A failed call counts as a call, unless `ok` says otherwise. */

import { asToolGetsIt, checkCanMatch, inputMatcher } from '../../agent/patterns/on-input.ts';
import type { ToolFace } from '../../agent/tool.ts';
import type { CheckSettings } from '../../definitions/check.ts';
import { within } from '../../definitions/errors.ts';
import type { Json } from '../../definitions/json.ts';
import type { Call, CheckResult } from '../../definitions/records.ts';
import { count, listNames, quote } from '../../definitions/text.ts';
import { type Account, accountOfAny, accountOfCalls, failedWith } from '../rejections.ts';
import type { Check } from './check.ts';

const MOST_INPUTS = 5;

function whatWasCalled(calls: Call[]): string {
  return calls.length === 0
    ? 'no tool was called'
    : `the calls were: ${listNames(calls.map(({ tool }) => tool))}`;
}

function howItWasCalled(tool: string, calls: Call[], mindsOutcome: boolean): string {
  const own = calls.filter((call) => call.tool === tool);
  if (own.length === 0) return whatWasCalled(calls);
  const inputs = own.slice(0, MOST_INPUTS).map(({ input }) => quote(input));
  const failed = own.filter(({ ok }) => !ok).length;
  const outcome = mindsOutcome ? `. Failed calls: ${failed}` : '';
  return `it was called ${count(own.length, 'time')}, with ${inputs.join(' and ')}${outcome}`;
}

/** A model that tried to call a tool must not read as one that never did. */
function failure(expected: string, fact: string, calls: Call[], account: Account | undefined): CheckResult {
  if (!account) return failedWith(`Expected ${expected}, but ${fact}.`);
  const happened = calls.length === 0 ? account.tally : `${fact}. ${account.tally}`;
  return failedWith(`Expected ${expected}, but ${happened}.`, account.detail);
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
  const manner = [
    ok === undefined ? '' : ok ? ' successfully' : ' unsuccessfully',
    input === undefined ? '' : ` with ${quote(input)}`,
    times ? ` ${count(times, 'time')}` : '',
  ].join('');
  const [fact, wish] = times === 0 ? ['was not called', 'not to be called'] : ['was called', 'to be called'];
  return {
    tools: [tool],
    checkAgainst(facesOf) {
      const schemas = facesOf(tool).map((face) => face.input);
      if (input !== undefined) within(['with'], () => checkCanMatch(input, schemas));
    },
    async judge({ toolsUsed }, _stage, { rejected, facesOf }) {
      const found: Call[] = [];
      for (const call of toolsUsed) {
        if (call.tool !== tool || (ok !== undefined && call.ok !== ok)) continue;
        if (input === undefined || (await hasInput(call, input, facesOf(tool)))) found.push(call);
      }
      const passed = times === undefined ? found.length > 0 : found.length === times;
      if (passed) return { passed, reason: `"${tool}" ${fact}${manner}.` };
      // A misspelt or cut-off call may have been meant for this tool.
      const isUncalled = toolsUsed.every((call) => call.tool !== tool);
      const account = accountOfCalls(rejected, [tool]) ?? (isUncalled ? accountOfAny(rejected) : undefined);
      return failure(
        `"${tool}" ${wish}${manner}`,
        howItWasCalled(tool, toolsUsed, ok !== undefined),
        toolsUsed,
        account,
      );
    },
  };
}

/** Other calls may come between. */
export function order(tools: string[]): Check {
  const wanted = tools.join(', then ');
  return {
    tools,
    judge({ toolsUsed }, _stage, { rejected }) {
      const seen = toolsUsed.reduce((next, { tool }) => (tool === tools[next] ? next + 1 : next), 0);
      if (seen === tools.length) return { passed: true, reason: `Called ${wanted}.` };
      const account =
        accountOfCalls(rejected, [...tools.slice(seen), ...tools]) ??
        (toolsUsed.length === 0 ? accountOfAny(rejected) : undefined);
      return failure(wanted, whatWasCalled(toolsUsed), toolsUsed, account);
    },
  };
}

export function maxCalls(most: number): Check {
  return {
    tools: [],
    judge({ toolsUsed }) {
      const made = count(toolsUsed.length, 'call');
      if (toolsUsed.length <= most)
        return { passed: true, reason: `It made ${made}, within the limit of ${most}.` };
      return {
        passed: false,
        reason: `Expected at most ${count(most, 'call')}, but it made ${made}: ${listNames(toolsUsed.map(({ tool }) => tool))}.`,
      };
    },
  };
}
