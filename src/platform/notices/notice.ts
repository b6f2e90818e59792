/** The message about a run that went badly. It leaves the organisation, so it has figures and names, and no answers. */
import { describeDifferences } from '../../definitions/findings/changes.ts';
import { describeRate, describeRateAndErrors, type NumberStyle } from '../../definitions/findings/rates.ts';
import { nameList } from '../../definitions/names.ts';
import { hasPassRate } from '../../definitions/pass-rate.ts';
import {
  inLanguage,
  type Language,
  type Reason,
  type ReasonOrText,
  reason,
  sentences,
} from '../../definitions/reason.ts';
import type { Summary } from '../../definitions/records.ts';
import { clip } from '../../definitions/text.ts';
import type { EndedRun, NoticeEvent, RunProblems } from './choose-event.ts';
import { ERROR_CHARS } from './problems.ts';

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

export function noticeOf(
  event: NoticeEvent,
  run: EndedRun,
  { failed, error }: RunProblems,
  {
    organisation,
    serverUrl,
    language,
  }: { organisation: string; serverUrl: string | undefined; language: Language },
): Notice {
  const { id, evaluation, summary, changes, scripted } = run;
  const say = (said: ReasonOrText): string => inLanguage(language, said);
  const percents = new Intl.NumberFormat(language, { style: 'percent', maximumFractionDigits: 1 });
  const style: NumberStyle = { number: String, percent: percents.format };
  const regressed = changes?.regressed ?? [];
  const title = titleOf(event, run, failed.length, style);
  const why = error && clip(say(error), ERROR_CHARS);
  const failing = reason('notices.failing', { names: nameList(failed) });
  const url = serverUrl && `${serverUrl}/runs/${id}?${new URLSearchParams({ organisation })}`;
  const lines = [
    title,
    why && reason('notices.why', { why }),
    summary.total > 0 && describeSummary(summary, style),
    regressed.length > 0 && reason('notices.regressed', { names: nameList(regressed) }),
    failed.length > regressed.length && failing,
    describeDifferences(changes?.differences),
    scripted && reason('reports.scripted'),
    reason('notices.signature', { organisation, id }),
    url,
  ];
  return {
    event,
    title: say(title),
    text: lines.flatMap((line) => (line ? say(line) : [])).join('\n'),
    reason: why ?? say(failing),
    url,
    organisation,
    evaluation,
    run: id,
    summary,
    passRateBefore: changes?.passRateBefore,
    regressed: regressed.slice(0, MOST_NAMED),
    failed: failed.slice(0, MOST_NAMED),
  };
}

function titleOf(event: NoticeEvent, run: EndedRun, failedCount: number, style: NumberStyle): Reason {
  const { evaluation, summary } = run;
  const before = run.changes?.summaryBefore;
  if (event === 'run_failed') return reason('notices.runFailed', { evaluation });
  if (event === 'attempts_errored')
    return reason('notices.attemptsErrored', { evaluation, errored: summary.errored, count: summary.total });
  if (event === 'scenarios_failed' || !before)
    return reason('notices.scenariosFailed', { evaluation, count: failedCount });
  const from = describeRateAndErrors(before, style);
  if (before.errored + summary.errored > 0) return reason('notices.rateFell', { evaluation, from });
  return reason('notices.rateFellTo', { evaluation, from, to: describeRate(summary, style) });
}

function describeSummary(summary: Summary, style: NumberStyle): ReasonOrText {
  const { passed, failed, errored, unchecked } = summary;
  return sentences(
    unchecked
      ? reason('notices.countsAndUnchecked', { passed, failed, errored, unchecked })
      : reason('notices.counts', { passed, failed, errored }),
    hasPassRate(summary) && reason('notices.passRate', { rate: describeRateAndErrors(summary, style) }),
  );
}
