/** The check on what the agent has left in its sandbox. */

import { Place } from '../../agent/patterns/place.ts';
import { readPattern } from '../../agent/patterns/read.ts';
import { SlowRegexError } from '../../agent/patterns/regex.ts';
import type { CheckSettings } from '../../definitions/check.ts';
import { messageOf, within } from '../../definitions/errors.ts';
import { isSameJson, type Json, type JsonObject } from '../../definitions/json.ts';
import { sqlLimits } from '../../definitions/sql.ts';
import { listNames, quote } from '../../definitions/text.ts';
import { runQuery } from '../../integrations/sql/database.ts';
import type { Sandboxes } from '../../simulation/sandboxes.ts';
import type { Check } from './check.ts';

interface Expectation {
  wish: string;
  holds(rows: JsonObject[]): boolean;
  /** It cannot be judged on rows that were cut. */
  needsAll: boolean;
}

function expectationOf({ rows: pattern, equals }: CheckSettings): Expectation {
  if (pattern !== undefined) {
    return {
      wish: `rows that match ${quote(pattern)}`,
      holds: within(['rows'], () => readPattern(pattern, Place.ANYWHERE)),
      needsAll: true,
    };
  }
  if (equals === undefined)
    return { wish: 'at least one row', holds: (rows) => rows.length > 0, needsAll: false };
  const holds = (rows: JsonObject[]): boolean =>
    isSameJson(rows, equals) || isSameJson(onlyValueOf(rows), equals);
  return { wish: quote(equals), holds, needsAll: true };
}

function onlyValueOf(rows: JsonObject[]): Json | undefined {
  const values = rows.flatMap((row) => Object.values(row));
  return values.length === 1 ? values[0] : undefined;
}

function toolOfOnly(sandboxes: Sandboxes): string {
  const [tool, other] = sandboxes.distinctTools();
  if (!tool) throw new Error('this attempt has no sandbox. Give a database tool { type: sandbox, seed: … }.');
  if (!other) return tool;
  throw new Error(
    `this attempt has several sandboxes. Add "tool", with one of: ${listNames(sandboxes.tools)}.`,
  );
}

export function onSandbox(sql: string, settings: CheckSettings): Check {
  const { wish, holds, needsAll } = expectationOf(settings);
  const { rows: maxRows, timeoutMs } = sqlLimits;
  const query = { sql, values: [], readOnly: true, maxRows, timeoutMs };
  const failure = (fact: string) => ({
    passed: false,
    reason: `Expected ${quote(sql)} to give ${wish}, but ${fact}`,
  });
  return {
    tools: [],
    async judge(_step, { sandboxes }) {
      try {
        const { rows, cutAt } = await sandboxes.use(settings.tool ?? toolOfOnly(sandboxes), (copy) =>
          runQuery(copy, query, AbortSignal.timeout(timeoutMs)),
        );
        if (cutAt && needsAll) return failure(`it gave more than the limit of ${cutAt}. Narrow it.`);
        if (holds(rows)) return { passed: true, reason: `${quote(sql)} gave ${wish}.` };
        return failure(`it gave ${rows.length === 0 ? 'no rows' : quote(rows, 400)}.`);
      } catch (error) {
        if (error instanceof SlowRegexError) throw error;
        return failure(`it could not be run: ${messageOf(error)}`);
      }
    },
  };
}
