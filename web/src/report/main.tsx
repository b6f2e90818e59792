/** The script of the HTML report. It draws the run or the trial in the page with the app's own views. */
import './report.css';
import { createRoot } from 'react-dom/client';
import type { RunOverview, Trial } from '../../../src/definitions/records.ts';
import { browserLanguage, speak } from '../words/t.ts';
import { embedded } from './embedded.ts';
import { RunReport } from './run-report.tsx';
import { TrialReport } from './trial-report.tsx';

const [run] = embedded<RunOverview>('run');
const [trial] = embedded<Trial<RunOverview>>('trial');

speak(browserLanguage()).then(() =>
  createRoot(document.querySelector('main') as HTMLElement).render(
    run ? <RunReport run={run} /> : trial && <TrialReport trial={trial} />,
  ),
);
