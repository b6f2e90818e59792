import {
  CHANGE_KINDS,
  type ChangeKind,
  changeByScenario,
  changeName,
  describeChanges,
} from '../../../definitions/findings/changes.ts';
import { hasPassRate } from '../../../definitions/pass-rate.ts';
import { english } from '../../../definitions/reason.ts';
import type { Attempt, Changes, RunOverview } from '../../../definitions/records.ts';
import { listNames } from '../../../definitions/text.ts';
import { attemptName, figuresOf, NO_FIGURE, reasonsOf } from '../../findings.ts';
import { differenceLines, duration, PLAIN_NUMBERS, STATUS_NAMES } from '../../text-report.ts';
import { attemptView, STATUS_TONES } from './attempt-view.ts';
import { passKChart, rateChart, tagChart, timeChart } from './charts.ts';
import { badge, card, el, note } from './dom.ts';
import { filteredList, type Row } from './list.ts';
import { planView } from './plan-view.ts';

const CHANGE_TONES = {
  regressed: 'bad',
  recovered: 'unsure',
  fixed: 'good',
  added: '',
  removed: '',
  undecided: 'bad',
};
const WORST_FIRST = ['failed', 'errored', 'unchecked', 'passed'];

const changeBadge = (kind: ChangeKind): HTMLElement => badge(english(changeName(kind)), CHANGE_TONES[kind]);

export const tile = (name: string, figure: string): HTMLElement =>
  el('div', '', el('dt', 'note', name), el('dd', '', figure));

export const originOf = ({ id, agent, model, startedAt }: RunOverview): string =>
  [
    agent,
    model,
    new Date(startedAt).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' }),
    `run ${id}`,
  ]
    .filter(Boolean)
    .join(' · ');

function changesView(changes: Changes, run: RunOverview): HTMLElement {
  const lists = CHANGE_KINDS.filter((kind) => changes[kind]?.length).map((kind) =>
    el('div', 'check', changeBadge(kind), el('span', '', listNames(changes[kind] ?? []))),
  );
  return card(
    'What changed',
    note(english(describeChanges(changes, run, PLAIN_NUMBERS, changes.since))),
    differenceLines(changes.differences).map((line) => el('p', '', line)),
    lists,
  );
}

function rowsOf(run: RunOverview, attempts: Attempt[]): Row[] {
  const changes = changeByScenario(run.changes);
  const flaky = new Set(run.figures.flaky);
  const rank = ({ scenario, status }: Attempt): number =>
    status === 'failed' && changes.get(scenario) === 'regressed' ? -1 : WORST_FIRST.indexOf(status);
  return attempts
    .toSorted((a, b) => rank(a) - rank(b))
    .map((attempt) => {
      const { scenario, status, tags = [] } = attempt;
      const change = changes.get(scenario);
      return {
        attempts: [attempt],
        statuses:
          flaky.has(scenario) || change === 'recovered'
            ? [STATUS_NAMES[status], 'flaky']
            : [STATUS_NAMES[status]],
        isChanged: change !== undefined,
        summary: () => [
          badge(STATUS_NAMES[status], `status ${STATUS_TONES[status]}`),
          el('b', '', attemptName(attempt, run)),
          change && changeBadge(change),
          flaky.has(scenario) && badge('Flaky', 'unsure'),
          ...tags.map((tag) => badge(tag)),
          el('span', 'note reason', reasonsOf(attempt)[0]),
          el('span', 'note figure', duration(attempt.durationMs)),
        ],
        content: () => attemptView(attempt, run),
      };
    });
}

export function runView(run: RunOverview, attempts: Attempt[]): HTMLElement[] {
  const figures = Object.entries(figuresOf(run)).filter(([, figure]) => figure !== NO_FIGURE);
  return [
    note(originOf(run)),
    el(
      'dl',
      'tiles',
      figures.map(([name, figure]) => tile(name, figure)),
    ),
    ...(run.changes && hasPassRate(run.summary) ? [changesView(run.changes, run)] : []),
    el(
      'div',
      'cards',
      rateChart([['This run', run]]),
      passKChart(run),
      timeChart(run, attempts),
      tagChart(attempts),
    ),
    planView('Plan', run),
    filteredList('Attempts', rowsOf(run, attempts), { label: 'Changed', isOn: false }),
  ];
}
