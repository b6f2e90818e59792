import type { RunOverview, Trial } from '../../../definitions/records.ts';
import { runView } from './run-view.ts';
import { trialView } from './trial-view.ts';

const records = <Value>(kind: string): Value[] =>
  Array.from(document.querySelectorAll(`[data-record="${kind}"]`), ({ textContent }) =>
    JSON.parse(textContent ?? ''),
  );

const [run] = records<RunOverview>('run');
const [trial] = records<Trial<RunOverview>>('trial');
const main = document.querySelector('main');
if (run) main?.replaceChildren(...runView(run, records('attempt')));
if (trial) main?.replaceChildren(...trialView(trial, records('baseline'), records('candidate')));
