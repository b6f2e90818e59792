/** A run or a trial as one JSON value, written piece by piece, with each attempt on a line of its own. */

import { writeJson } from '../definitions/json.ts';
import type { RunSource, Trial } from '../definitions/records.ts';

/** The object's JSON without its closing brace, so that more members can follow. */
const opened = (object: object): string => writeJson(object, 2).replace(/\n}$/, ',\n');

export async function* jsonReport(
  { attempts, ...overview }: RunSource,
  wanted?: { transcripts?: boolean },
): AsyncGenerator<string> {
  yield `${opened(overview)}  "attempts": [`;
  let separator = '\n    ';
  for await (const attempt of attempts(wanted)) {
    yield separator + writeJson(attempt);
    separator = ',\n    ';
  }
  yield '\n  ]\n}\n';
}

export async function* jsonTrialReport(trial: Trial<RunSource>): AsyncGenerator<string> {
  const { baseline, candidate, ...outcome } = trial;
  yield `${opened(outcome)}  "baseline": `;
  yield* jsonReport(baseline);
  yield ',  "candidate": ';
  yield* jsonReport(candidate);
  yield '}\n';
}
