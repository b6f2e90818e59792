/** One HTML file that needs nothing else. It holds the records as JSON, which the script from `web/src/report/` draws. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { runVerdict } from '../../definitions/findings/run.ts';
import { english } from '../../definitions/reason.ts';
import type { RunOverview, RunSource, Trial } from '../../definitions/records.ts';
import { runNotices, trialNotices } from '../findings.ts';
import { escapeMarkup } from '../markup.ts';
import { PLAIN_NUMBERS } from '../text-report.ts';
import { verdictLine } from '../trial-report.ts';
import { EmbeddedRecords } from './embedded-records.ts';

interface Heading {
  title: string;
  sentence: string;
  notices: string[];
}

const built = join(dirname(createRequire(import.meta.url).resolve('ensayo/package.json')), 'dist');
const SCRIPT = readFileSync(join(built, 'report-page.iife.js'), 'utf8');
const STYLE = readFileSync(join(built, 'report-page.css'), 'utf8');

const hashOf = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

const POLICY = [
  "default-src 'none'",
  `script-src ${hashOf(SCRIPT)}`,
  `style-src ${hashOf(STYLE)}`,
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

/** What is in `main` shows until the script has drawn the report, and where scripts are turned off. */
const opening = ({ title, sentence, notices }: Heading): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeMarkup(title)} · Ensayo</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<h1>${escapeMarkup(title)}</h1>
${[sentence, ...notices].map((line) => `<p>${escapeMarkup(line)}</p>`).join('\n')}
<noscript>The figures and the attempts need JavaScript.</noscript>
</main>
`;

const CLOSING = `<script>${SCRIPT}</script>\n</body>\n</html>\n`;

const overviewOf = ({ attempts: _attempts, ...overview }: RunSource): RunOverview => overview;

/** `runs` are those whose attempts the page holds, each under the kind of record that the script looks for. */
async function* page(heading: Heading, kind: string, overview: object, runs: Record<string, RunSource>) {
  const records = new EmbeddedRecords();
  yield opening(heading) + records.element(kind, overview);
  for (const [attemptKind, run] of Object.entries(runs)) yield* records.attempts(attemptKind, run);
  yield records.messages() + CLOSING;
}

export function htmlReport(run: RunSource): AsyncGenerator<string> {
  const sentence = english(runVerdict(run, PLAIN_NUMBERS).sentence);
  const heading = { title: run.evaluation, sentence, notices: [...runNotices(run), ...run.warnings] };
  return page(heading, 'run', overviewOf(run), { attempt: run });
}

export function htmlTrialReport(trial: Trial<RunSource>): AsyncGenerator<string> {
  const { baseline, candidate } = trial;
  const notices = [...trialNotices(trial), ...trial.warnings];
  const heading = { title: `Trial of ${baseline.evaluation}`, sentence: verdictLine(trial), notices };
  const overview = { ...trial, baseline: overviewOf(baseline), candidate: overviewOf(candidate) };
  return page(heading, 'trial', overview, { baseline, candidate });
}
