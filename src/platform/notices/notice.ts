/** What is told of a run that went badly. It leaves the organisation, so it holds figures and names, and no answers. */
import type { Changes, Summary } from '../../definitions/records.ts';
import { SCRIPTED_LABEL } from '../../definitions/records.ts';
import { listNames } from '../../definitions/text.ts';
import { percent } from '../../reports/text-report.ts';

/** A rate such as 7/10 is not exact in binary. */
const ROUNDING = 1e-9;
const MOST_NAMED = 100;

export interface EndedRun {
  id: string;
  evaluation: string;
  status: 'finished' | 'failed';
  summary: Summary;
  /** Since the evaluation's last whole run, if it had one. */
  changes: Changes | undefined;
  scripted: boolean | undefined;
}

export interface Notice {
  event: 'pass_rate_dropped' | 'run_failed';
  /** One sentence. */
  title: string;
  /** All of it in words. Chat services show a field of this name. */
  text: string;
  organisation: string;
  evaluation: string;
  run: string;
  summary: Summary;
  passRateBefore?: number;
  regressed: string[];
}

function headlineOf(run: EndedRun, drop: number): Pick<Notice, 'event' | 'title'> | undefined {
  const { evaluation, status, summary, changes } = run;
  if (status === 'failed' || summary.errored === summary.total)
    return { event: 'run_failed', title: `A run of "${evaluation}" could not be carried out.` };
  if (
    !changes ||
    summary.passed + summary.failed === 0 ||
    changes.passRateBefore - summary.passRate <= drop + ROUNDING
  )
    return undefined;
  const [before, now] = [changes.passRateBefore, summary.passRate].map(percent);
  return {
    event: 'pass_rate_dropped',
    title: `The pass rate of "${evaluation}" fell from ${before} to ${now}.`,
  };
}

/** Undefined when there is nothing to tell. */
export function noticeOf(run: EndedRun, organisation: string, drop: number): Notice | undefined {
  const headline = headlineOf(run, drop);
  if (!headline) return undefined;
  const { id, evaluation, summary, changes, scripted } = run;
  const regressed = changes?.regressed ?? [];
  const lines = [
    headline.title,
    `${summary.passed} passed, ${summary.failed} failed, ${summary.errored} errored.`,
    regressed.length > 0 && `These passed before, and fail now: ${listNames(regressed)}.`,
    scripted && SCRIPTED_LABEL,
    `Organisation ${organisation}, run ${id}.`,
  ];
  return {
    ...headline,
    text: lines.filter(Boolean).join('\n'),
    ...{ organisation, evaluation, run: id, summary, passRateBefore: changes?.passRateBefore },
    regressed: regressed.slice(0, MOST_NAMED),
  };
}
