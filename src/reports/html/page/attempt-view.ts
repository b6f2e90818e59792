/** One attempt: each step's conversation, tools used and checks. */
import {
  type Attempt,
  type Call,
  type CheckResult,
  SIMULATED_LABEL,
  type StepRecord,
} from '../../../definitions/records.ts';
import { duration, money } from '../../text-report.ts';
import { badge, type Child, disclosure, el, note } from './dom.ts';

export const STATUS_TONES = { passed: 'good', failed: 'bad', errored: 'unsure' } as const;

const LONGEST_AT_FIRST = 1500;

/** A long text shows its start, and the rest on request. */
function text(className: string, value: unknown): HTMLElement {
  const whole = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  if (whole.length <= LONGEST_AT_FIRST) return el('div', `text ${className}`, whole);
  const more = el('button', '', `Show all ${whole.length.toLocaleString('en')} characters`);
  const shown = el('div', `text ${className}`, `${whole.slice(0, LONGEST_AT_FIRST)}… `, more);
  more.addEventListener('click', () => {
    shown.replaceChildren(whole);
    shown.tabIndex = -1;
    shown.focus({ preventScroll: true });
  });
  return shown;
}

const part = (label: string, ...children: (Child | Child[])[]): HTMLElement =>
  el('div', 'part', el('span', 'note', label), el('div', 'stack', ...children));

function callView(call: Call): HTMLElement {
  const origin = call.simulated ? badge(SIMULATED_LABEL, 'accent') : badge('Real call', 'unsure');
  return el(
    'div',
    call.parentId ? 'call nested' : 'call',
    el(
      'div',
      'line',
      el('b', 'code', call.tool),
      call.notMade && !call.simulated ? badge('Not made') : origin,
      call.answeredBy && badge(`${call.answeredBy} answered`),
      call.parentId && badge('By a nested agent'),
      call.ok && call.truncated && badge('Output cut short'),
    ),
    part('Input', text('code', call.input)),
    call.ok ? part('Output', text('code', call.output)) : part('Error', text('code bad', call.error)),
  );
}

const checkView = ({ passed, reason, labelledBy }: CheckResult): HTMLElement =>
  el(
    'div',
    'check',
    passed ? badge('✓ holds', 'good') : badge('✗ fails', 'bad'),
    el('div', '', text('', reason), labelledBy !== undefined && badge('model-labelled')),
  );

function stepView({ input, output, raw, status, toolsUsed, checks }: StepRecord): HTMLElement {
  return el(
    'div',
    'step',
    part('User', text('bubble', input)),
    part('Tools used', toolsUsed.length > 0 ? toolsUsed.map(callView) : note('None')),
    part(
      'Answer',
      status === 'answered' ? text('bubble', output) : note(`None: the step ended as ${status}.`),
      raw && disclosure([el('span', 'note', 'Raw reply')], () => [text('code', raw)]),
    ),
    checks.length > 0 && part('Checks', checks.map(checkView)),
  );
}

export function attemptView(attempt: Attempt): Child[] {
  const { steps, error, warnings = [], retry, usage, simulatedUser } = attempt;
  const tokens = usage.inputTokens + usage.outputTokens;
  const facts = [
    duration(attempt.durationMs),
    tokens > 0 && `${usage.estimated ? 'about ' : ''}${tokens.toLocaleString('en')} tokens`,
    usage.cost !== undefined && `cost ${money(usage.cost)}`,
    attempt.scripted && 'scripted',
    simulatedUser && `user played by ${simulatedUser}`,
  ];
  return [
    ...[error, ...warnings].map((message) => message && text('notice', message)),
    ...steps.map(stepView),
    note(facts.filter(Boolean).join(' · ')),
    retry &&
      el('div', 'line', el('b', '', 'Tried once more'), badge(retry.status, STATUS_TONES[retry.status])),
    ...(retry ? attemptView(retry) : []),
  ];
}
