/** JUnit XML, with a test case for each attempt. A flaky one is marked as Maven Surefire marks it. */
import type { Attempt, RunSource, Trial } from '../definitions/records.ts';
import { clip } from '../definitions/text.ts';
import {
  attemptName,
  attemptText,
  figureNotices,
  NO_COLOURS,
  reasonsOf,
  runNotices,
  stopNotice,
  trialNotices,
} from './findings.ts';
import { escapeMarkup } from './markup.ts';
import { inline } from './text-report.ts';
import { trialLines, verdictLine } from './trial-report.ts';

type Attributes = Record<string, string | number>;
type Fault = 'failure' | 'error' | 'flakyFailure';

interface Case {
  name: string;
  ms: number;
  fault?: Fault;
  /** Its scenario has no checks, so it neither passed nor failed. */
  isUnchecked?: boolean;
  reasons: string[];
  output: string;
}

interface Suite {
  name: string;
  notices: string[];
  /** It is called twice, since the counts have to be written before the cases. */
  cases(): AsyncIterable<Case> | Iterable<Case>;
}

/** Common XML readers refuse a text of more than 10 MB. */
const LONGEST_TEXT = 100_000;

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

function open(name: string, attributes: Attributes = {}): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeMarkup(String(value))}"`);
  return `<${name}${pairs.join('')}>`;
}

const element = (name: string, text: string, attributes?: Attributes): string =>
  `${open(name, attributes)}${escapeMarkup(clip(text, LONGEST_TEXT))}</${name}>`;

function testCase({ name, ms, fault, isUnchecked, reasons, output }: Case, classname: string): string {
  const why = { message: inline(reasons[0] ?? ''), type: fault === 'error' ? 'errored' : 'failed' };
  const details = reasons.join('\n');
  const flaky = (): string => `${open('flakyFailure', why)}${element('stackTrace', details)}</flakyFailure>`;
  return [
    `    ${open('testcase', { name, classname, time: seconds(ms) })}\n`,
    fault ? `      ${fault === 'flakyFailure' ? flaky() : element(fault, details, why)}\n` : '',
    isUnchecked ? `      ${element('skipped', '', { message: 'This scenario has no checks.' })}\n` : '',
    `      ${element('system-out', output)}\n`,
    '    </testcase>\n',
  ].join('');
}

async function* document(suites: Suite[]): AsyncGenerator<string> {
  const total = { tests: 0, failures: 0, errors: 0, ms: 0 };
  const counted = suites.map((suite) => ({ suite, counts: { ...total }, skipped: 0 }));
  for (const each of counted) {
    for await (const { fault, isUnchecked, ms } of each.suite.cases()) {
      if (isUnchecked) each.skipped++;
      for (const sum of [each.counts, total]) {
        sum.tests++;
        sum.ms += ms;
        if (fault === 'failure') sum.failures++;
        if (fault === 'error') sum.errors++;
      }
    }
  }
  const timed = ({ ms, ...counts }: typeof total): Attributes => ({ ...counts, time: seconds(ms) });
  yield `<?xml version="1.0" encoding="UTF-8"?>\n${open('testsuites', { name: 'ensayo', ...timed(total) })}\n`;
  for (const { suite, counts, skipped } of counted) {
    yield `  ${open('testsuite', { name: suite.name, ...timed(counts), skipped })}\n`;
    for await (const each of suite.cases()) yield testCase(each, suite.name);
    yield `    ${element('system-out', suite.notices.join('\n'))}\n  </testsuite>\n`;
  }
  yield '</testsuites>\n';
}

function runSuite(run: RunSource, name: string): Suite {
  const recovered = new Set(run.changes?.recovered);
  function faultOf({ scenario, status, retry }: Attempt): Fault | undefined {
    if (status !== 'failed') return status === 'errored' ? 'error' : undefined;
    return retry?.status === 'passed' || recovered.has(scenario) ? 'flakyFailure' : 'failure';
  }
  async function* cases(): AsyncGenerator<Case> {
    for await (const attempt of run.attempts()) {
      yield {
        name: attemptName(attempt, run),
        ms: attempt.durationMs,
        fault: faultOf(attempt),
        isUnchecked: attempt.status === 'unchecked',
        reasons: reasonsOf(attempt),
        output: attemptText(attempt, run),
      };
    }
    // Half a run whose attempts all passed must not show as green.
    const stop = stopNotice(run);
    if (stop) yield { name: 'The run is complete', ms: 0, fault: 'error', reasons: [stop], output: '' };
  }
  return { name, notices: [...runNotices(run), ...figureNotices(run), ...run.warnings], cases };
}

export const junitReport = (run: RunSource): AsyncGenerator<string> =>
  document([runSuite(run, run.evaluation)]);

export function junitTrialReport(trial: Trial<RunSource>): AsyncGenerator<string> {
  const { evaluation } = trial.baseline;
  const verdict: Case = {
    name: 'The candidate is good enough',
    ms: 0,
    fault: trial.verdict === 'good_enough' ? undefined : 'failure',
    reasons: [verdictLine(trial)],
    output: trialLines(trial, NO_COLOURS).join('\n'),
  };
  const notices = [...trialNotices(trial), ...trial.warnings];
  return document([
    { name: `${evaluation}: verdict`, notices, cases: () => [verdict] },
    runSuite(trial.baseline, `${evaluation}: baseline`),
    runSuite(trial.candidate, `${evaluation}: candidate`),
  ]);
}
