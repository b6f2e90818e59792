/** What is told of a run that went badly. It leaves the organisation, so it holds figures and names, and no answers. */
import { hasPassRate } from '../../definitions/pass-rate.ts';
import { SCRIPTED_LABEL, type Summary } from '../../definitions/records.ts';
import { count, listNames } from '../../definitions/text.ts';
import { countsText, differenceLines, rateFigure, rateText } from '../../reports/text-report.ts';
import type { EndedRun, NoticeEvent } from './news.ts';
import type { Trouble } from './trouble.ts';

const MOST_NAMED = 100;

export interface Notice {
  event: NoticeEvent;
  /** One sentence. */
  title: string;
  /** All of it in words. Chat services show a field of this name. */
  text: string;
  /** Why the run or an attempt could not be carried out, or else which scenarios fail. */
  reason: string;
  /** The run's page in the app. Missing if no server has ever been started on the store. */
  url?: string;
  organisation: string;
  evaluation: string;
  run: string;
  summary: Summary;
  passRateBefore?: number;
  regressed: string[];
  failed: string[];
}

function titleOf(
  event: NoticeEvent,
  { evaluation, summary, changes }: EndedRun,
  { failed }: Trouble,
): string {
  if (event === 'run_failed') return `A run of "${evaluation}" could not be carried out.`;
  if (event === 'attempts_errored')
    return `${summary.errored} of ${count(summary.total, 'attempt')} of "${evaluation}" could not be run.`;
  const before = changes?.summaryBefore;
  if (event === 'scenarios_failed' || !before)
    return `${count(failed.length, 'scenario')} of "${evaluation}" failed.`;
  return before.errored + summary.errored === 0
    ? `The pass rate of "${evaluation}" fell from ${rateFigure(before)} to ${rateFigure(summary)}.`
    : `The pass rate of "${evaluation}" fell. It was ${rateText(before)}.`;
}

export function noticeOf(
  event: NoticeEvent,
  run: EndedRun,
  trouble: Trouble,
  { organisation, serverUrl }: { organisation: string; serverUrl: string | undefined },
): Notice {
  const { id, evaluation, summary, changes, scripted } = run;
  const { failed } = trouble;
  const regressed = changes?.regressed ?? [];
  const title = titleOf(event, run, trouble);
  const failing = `These scenarios fail: ${listNames(failed)}.`;
  const url = serverUrl && `${serverUrl}/runs/${id}?${new URLSearchParams({ organisation })}`;
  const lines = [
    title,
    trouble.reason && `The reason: ${trouble.reason}`,
    summary.total > 0 &&
      `${countsText(summary)}.${hasPassRate(summary) ? ` Pass rate ${rateText(summary)}.` : ''}`,
    regressed.length > 0 && `These passed before, and fail now: ${listNames(regressed)}.`,
    failed.length > regressed.length && failing,
    ...differenceLines(changes?.differences),
    scripted && SCRIPTED_LABEL,
    `Organisation ${organisation}, run ${id}.`,
    url,
  ];
  return {
    ...{ event, title, text: lines.filter(Boolean).join('\n'), reason: trouble.reason ?? failing, url },
    ...{ organisation, evaluation, run: id, summary, passRateBefore: changes?.passRateBefore },
    regressed: regressed.slice(0, MOST_NAMED),
    failed: failed.slice(0, MOST_NAMED),
  };
}
