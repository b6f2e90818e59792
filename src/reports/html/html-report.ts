/** One HTML file that needs nothing else. It holds the records as JSON, which the script in `page/` draws. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Tone } from '../../definitions/findings/rates.ts';
import { runVerdict } from '../../definitions/findings/run.ts';
import { VERDICT_TONES } from '../../definitions/findings/trial.ts';
import { writeJson } from '../../definitions/json.ts';
import { english } from '../../definitions/reason.ts';
import type { RunOverview, RunSource, Trial } from '../../definitions/records.ts';
import { runNotices, trialNotices } from '../findings.ts';
import { escapeMarkup } from '../markup.ts';
import { PLAIN_NUMBERS } from '../text-report.ts';
import { verdictLine } from '../trial-report.ts';
import { SharedSetups } from './shared-setups.ts';

interface Heading {
  title: string;
  sentence: string;
  tone: Tone;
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

/** With no "<" in it, nothing in the value can end the element. */
const record = (kind: string, value: unknown): string =>
  `<script type="application/json" data-record="${kind}">${writeJson(value).replaceAll('<', '\\u003c')}</script>\n`;

const opening = ({ title, sentence, tone, notices }: Heading): string => `<!doctype html>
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
<header>
<p class="trail"><b>Ensayo</b> / ${escapeMarkup(title)}</p>
<h1 class="${tone}">${escapeMarkup(sentence)}</h1>
${notices.map((notice) => `<p class="notice">${escapeMarkup(notice)}</p>`).join('\n')}
</header>
<main><noscript>The figures and the attempts need JavaScript.</noscript></main>
`;

const CLOSING = `<script>${SCRIPT}</script>\n</body>\n</html>\n`;

const overviewOf = ({ attempts: _attempts, ...overview }: RunSource): RunOverview => overview;

async function* attemptRecords(kind: string, run: RunSource, setups: SharedSetups): AsyncGenerator<string> {
  for await (const whole of run.attempts({ transcripts: true })) {
    const attempt = setups.share(whole);
    for (const setup of setups.takeNew()) yield record('setup', setup);
    yield record(kind, attempt);
  }
}

export async function* htmlReport(run: RunSource): AsyncGenerator<string> {
  const { sentence, tone } = runVerdict(run, PLAIN_NUMBERS);
  yield opening({
    title: run.evaluation,
    sentence: english(sentence),
    tone,
    notices: [...runNotices(run), ...run.warnings],
  });
  yield record('run', overviewOf(run));
  yield* attemptRecords('attempt', run, new SharedSetups());
  yield CLOSING;
}

export async function* htmlTrialReport(trial: Trial<RunSource>): AsyncGenerator<string> {
  const { baseline, candidate } = trial;
  yield opening({
    title: `Trial of ${baseline.evaluation}`,
    sentence: verdictLine(trial),
    tone: VERDICT_TONES[trial.verdict],
    notices: [...trialNotices(trial), ...trial.warnings],
  });
  yield record('trial', { ...trial, baseline: overviewOf(baseline), candidate: overviewOf(candidate) });
  const setups = new SharedSetups();
  for (const side of ['baseline', 'candidate'] as const) yield* attemptRecords(side, trial[side], setups);
  yield CLOSING;
}
