/** The check on what the agent has left in its sandbox. */

import { Place } from '../../agent/patterns/place.ts';
import { readPattern } from '../../agent/patterns/read.ts';
import { SlowRegexError } from '../../agent/patterns/regex.ts';
import { toolList } from '../../agent/tool-names.ts';
import type { CheckSettings } from '../../definitions/check.ts';
import { reasonOf, within } from '../../definitions/errors.ts';
import { failure } from '../../definitions/failures.ts';
import { isSameJson, type Json, type JsonObject } from '../../definitions/json.ts';
import { type ReasonOrText, reason } from '../../definitions/reason.ts';
import { sqlLimits } from '../../definitions/sql.ts';
import { quote } from '../../definitions/text.ts';
import { runQuery } from '../../integrations/sql/database.ts';
import type { Sandboxes } from '../../simulation/sandboxes.ts';
import { type Check, fail, pass } from './check.ts';

interface Expectation {
  wanted: ReasonOrText;
  holds(rows: JsonObject[]): boolean;
  /** It cannot be judged on rows that were cut. */
  needsAll: boolean;
}

function expectationOf({ rows: pattern, equals }: CheckSettings): Expectation {
  if (pattern !== undefined) {
    return {
      wanted: reason('checks.matchingRows', { pattern: quote(pattern) }),
      holds: within(['rows'], () => readPattern(pattern, Place.ANYWHERE)),
      needsAll: true,
    };
  }
  if (equals === undefined)
    return { wanted: reason('checks.someRow'), holds: (rows) => rows.length > 0, needsAll: false };
  const holds = (rows: JsonObject[]): boolean =>
    isSameJson(rows, equals) || isSameJson(onlyValueOf(rows), equals);
  return { wanted: quote(equals), holds, needsAll: true };
}

function onlyValueOf(rows: JsonObject[]): Json | undefined {
  const values = rows.flatMap((row) => Object.values(row));
  return values.length === 1 ? values[0] : undefined;
}

function toolOfOnlySandbox(sandboxes: Sandboxes): string {
  const [tool, other] = sandboxes.distinctTools();
  if (!tool) throw failure('checks.noSandbox');
  if (!other) return tool;
  throw failure('checks.severalSandboxes', { names: toolList(sandboxes.tools) });
}

export function onSandbox(sql: string, settings: CheckSettings): Check {
  const { wanted, holds, needsAll } = expectationOf(settings);
  const { rows: maxRows, timeoutMs } = sqlLimits;
  const query = { sql, values: [], readOnly: true, maxRows, timeoutMs };
  const asked = { sql: quote(sql), wanted };
  return {
    async judge(_step, { sandboxes }) {
      try {
        const { rows, cutAt } = await sandboxes.use(settings.tool ?? toolOfOnlySandbox(sandboxes), (copy) =>
          runQuery(copy, query, AbortSignal.timeout(timeoutMs)),
        );
        if (cutAt && needsAll) return fail(reason('checks.sqlGaveTooMuch', { ...asked, limit: cutAt }));
        if (holds(rows)) return pass(reason('checks.sqlGave', asked));
        const found = rows.length === 0 ? reason('checks.noRows') : quote(rows, 400);
        return fail(reason('checks.sqlGaveOther', { ...asked, rows: found }));
      } catch (error) {
        if (error instanceof SlowRegexError) throw error;
        return fail(reason('checks.sqlFailed', { ...asked, cause: reasonOf(error) }));
      }
    },
  };
}
