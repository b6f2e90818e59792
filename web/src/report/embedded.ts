/** Reads the JSON that `src/reports/html/html-report.ts` wrote into the page. */
import { readJson } from '../../../src/definitions/json.ts';

export const embedded = <Value>(kind: string): Value[] =>
  Array.from(document.querySelectorAll(`[data-record="${kind}"]`), ({ textContent }) =>
    readJson(textContent),
  );
