import { readJson } from '../../../definitions/json.ts';
import type { Attempt, RunOverview, Trial } from '../../../definitions/records.ts';
import type { RequestSetup } from '../../../definitions/transcript.ts';
import { runView } from './run-view.ts';
import { trialView } from './trial-view.ts';

const records = <Value>(kind: string): Value[] =>
  Array.from(document.querySelectorAll(`[data-record="${kind}"]`), ({ textContent }) =>
    readJson(textContent ?? ''),
  );

const setups = records<RequestSetup>('setup');

/** The report holds one list of setups for all its transcripts. */
function attempts(kind: string): Attempt[] {
  const all = records<Attempt>(kind);
  for (const attempt of all)
    for (const transcript of [attempt.transcript, attempt.retry?.transcript])
      if (transcript) transcript.setups = setups;
  return all;
}

const [run] = records<RunOverview>('run');
const [trial] = records<Trial<RunOverview>>('trial');
const main = document.querySelector('main');
if (run) main?.replaceChildren(...runView(run, attempts('attempt')));
if (trial) main?.replaceChildren(...trialView(trial, attempts('baseline'), attempts('candidate')));
