import { differencesBetween } from '../../../definitions/conditions.ts';
import { wentWrong } from '../../../definitions/pass-rate.ts';
import type { Attempt, RunOverview, Trial } from '../../../definitions/records.ts';
import { figuresOf } from '../../findings.ts';
import { differenceLines, percent, STATUS_NAMES } from '../../text-report.ts';
import { attemptView, STATUS_TONES } from './attempt-view.ts';
import { differenceChart, rateChart } from './charts.ts';
import { badge, card, disclosure, el, note } from './dom.ts';
import { filteredList, type Row } from './list.ts';
import { planView } from './plan-view.ts';
import { originOf, tile } from './run-view.ts';

type Overview = Trial<RunOverview>;
type Pair = Record<'baseline' | 'candidate', Attempt[]>;

function savingTiles({ saving, differing }: Overview): HTMLElement {
  const shares = { Cost: saving.cost, Tokens: saving.tokens, Time: saving.time };
  const tiles = Object.entries(shares).map(
    ([what, share]) =>
      share !== undefined &&
      tile(`${what} for an attempt`, `${percent(Math.abs(share))} ${share < 0 ? 'more' : 'less'}`),
  );
  return el('dl', 'tiles', tiles, tile('Scenarios that differ', String(differing.length)));
}

function figureTable({ baseline, candidate }: Overview): HTMLElement {
  const [before, after] = [figuresOf(baseline), figuresOf(candidate)];
  const head = el(
    'tr',
    '',
    ['Figure', 'Baseline', 'Candidate'].map((name) => el('th', '', name)),
  );
  const rows = Object.keys(before).map((name) =>
    el('tr', '', el('th', '', name), el('td', '', before[name]), el('td', '', after[name])),
  );
  return card('Both runs', el('table', '', el('thead', '', head), el('tbody', '', rows)));
}

const score = (attempts: Attempt[]): string =>
  `${attempts.filter(({ status }) => status === 'passed').length}/${attempts.length}`;

/** Of several repeats, the first that did not pass is open. */
function side(name: string, run: RunOverview, attempts: Attempt[]): HTMLElement {
  const shown = attempts.find(wentWrong) ?? attempts[0];
  const views = attempts.map((attempt) =>
    disclosure(
      [
        badge(STATUS_NAMES[attempt.status], STATUS_TONES[attempt.status]),
        el('span', 'note', `Attempt ${attempt.repeat}`),
      ],
      () => attemptView(attempt, run),
      attempt === shown,
    ),
  );
  return el(
    'div',
    'stack',
    el('h3', '', name),
    views.length > 0 ? views : note('It has no attempt at this.'),
  );
}

function rowsOf(trial: Overview, attempts: Pair): Row[] {
  const { differing } = trial;
  const differences = new Map(differing.map((each) => [each.scenario, each.candidate - each.baseline]));
  const pairs = new Map<string, Pair>(
    differing.map(({ scenario }) => [scenario, { baseline: [], candidate: [] }]),
  );
  for (const name of ['baseline', 'candidate'] as const) {
    for (const attempt of attempts[name]) {
      const pair = pairs.get(attempt.scenario) ?? { baseline: [], candidate: [] };
      pair[name].push(attempt);
      pairs.set(attempt.scenario, pair);
    }
  }
  return [...pairs].map(([scenario, { baseline, candidate }]) => {
    const difference = differences.get(scenario) ?? 0;
    const both = [...baseline, ...candidate];
    return {
      attempts: both,
      statuses: both.map(({ status }) => STATUS_NAMES[status]),
      isChanged: difference !== 0,
      summary: () => [
        difference !== 0 && (difference < 0 ? badge('worse', 'status bad') : badge('better', 'status good')),
        el('b', '', scenario),
        both.some(({ status }) => status === 'errored') && badge('errored', 'unsure'),
        el(
          'span',
          'note figure',
          both.every(({ status }) => status === 'unchecked')
            ? STATUS_NAMES.unchecked
            : `${score(baseline)} → ${score(candidate)} passed`,
        ),
      ],
      content: () => [
        el(
          'div',
          'sides',
          side('Baseline', trial.baseline, baseline),
          side('Candidate', trial.candidate, candidate),
        ),
      ],
    };
  });
}

export function trialView(trial: Overview, baseline: Attempt[], candidate: Attempt[]): HTMLElement[] {
  const rates = rateChart([
    ['Baseline', trial.baseline],
    ['Candidate', trial.candidate],
  ]);
  const errors = `Errored attempts count as if they could have gone either way. The first: ${trial.firstError}`;
  return [
    el(
      'div',
      '',
      note(`Baseline: ${originOf(trial.baseline)}`),
      note(`Candidate: ${originOf(trial.candidate)}`),
      differenceLines(differencesBetween(trial.baseline, trial.candidate)).map((line) => note(line)),
    ),
    ...(trial.firstError ? [el('p', 'notice', errors)] : []),
    savingTiles(trial),
    differenceChart(trial),
    el('div', 'cards', rates, figureTable(trial)),
    planView("The baseline's plan", trial.baseline),
    planView("The candidate's plan", trial.candidate),
    filteredList('Scenarios', rowsOf(trial, { baseline, candidate }), {
      label: 'Only those that differ',
      isOn: trial.differing.length > 0,
    }),
  ];
}
