import { suggestName } from '../../definitions/names.ts';
import { hasPassRate } from '../../definitions/pass-rate.ts';
import { english } from '../../definitions/reason.ts';
import type { RunOverview } from '../../definitions/records.ts';
import { quote } from '../../definitions/text.ts';
import { NO_FIGURE } from '../../reports/findings.ts';
import { openRun, type SavedRun, savedRuns, unlessDamaged } from '../../reports/runs/saved-runs.ts';
import { inline, rateFigure } from '../../reports/text-report.ts';
import { columns } from '../columns.ts';
import type { CommonOptions, Handler } from '../command.ts';
import { projectFolder } from '../named-run.ts';

interface Listed extends Omit<RunOverview, 'plan'> {
  status: 'finished' | 'stopped' | 'unfinished';
  trial?: 'baseline' | 'candidate';
  partial?: boolean;
}

type RunsOptions = CommonOptions & { limit: number };

export const handler: Handler<RunsOptions> = async ({ args: [name], options, terminal }) => {
  const items: Listed[] = [];
  const evaluations = new Set<string>();
  let hasMore = false;
  for (const saved of savedRuns(projectFolder(options), terminal.warn)) {
    evaluations.add(saved.header.evaluation);
    if (name !== undefined && saved.header.evaluation !== name) continue;
    hasMore = items.length === options.limit;
    if (hasMore) break;
    const item = unlessDamaged(() => listed(saved), terminal.warn);
    if (item) items.push(item);
  }
  if (options.json) terminal.printJson({ items });
  else if (items.length > 0) terminal.print(...columns([HEADINGS, ...items.map(row)]));
  if (evaluations.size === 0) terminal.note('There are no runs here yet. "ensayo eval" makes one.');
  else if (name !== undefined && !evaluations.has(name))
    terminal.note(`There is no run of ${quote(name)}. ${english(suggestName(name, evaluations))}`);
  if (hasMore) terminal.note('There are older runs. Raise --limit to see them.');
};

function listed({ path, header }: SavedRun): Listed {
  const { plan: _plan, attempts: _attempts, ...run } = openRun(path);
  const status = run.cancelled ? 'stopped' : run.finishedAt ? 'finished' : 'unfinished';
  return { ...run, status, trial: header.request.trial, partial: header.partial };
}

const HEADINGS = ['RUN', 'STARTED (UTC)', 'EVALUATION', 'MODEL', 'PASSED', 'RATE', 'NOTES'];

function row(run: Listed): string[] {
  const { total, passed, errored, unchecked = 0 } = run.summary;
  const regressed = run.changes?.regressed.length ?? 0;
  const differences = run.changes?.differences ?? [];
  const notes = [
    run.status !== 'finished' && `${run.status} at ${total} of ${run.planned}`,
    regressed > 0 && `${regressed} regressed`,
    differences.length > 0 && `differs in ${differences.map(({ what }) => what).join(' and ')}`,
    errored > 0 && `${errored} could not be run`,
    unchecked > 0 && `${unchecked} with no checks`,
    run.trial && `trial ${run.trial}`,
    run.partial && 'some scenarios',
    run.replayed && 'replayed',
    run.scripted && 'scripted',
  ];
  return [
    inline(run.id),
    inline(run.startedAt.slice(0, 16).replace('T', ' ')),
    inline(run.evaluation, 40),
    inline(run.model ?? NO_FIGURE, 40),
    `${passed}/${total - unchecked}`,
    hasPassRate(run.summary) ? rateFigure(run.summary) : NO_FIGURE,
    notes.filter(Boolean).join(', '),
  ];
}
