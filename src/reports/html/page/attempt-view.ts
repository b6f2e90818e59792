/** One attempt: each step's conversation, tools used and checks. */
import {
  type Attempt,
  type Call,
  type CheckResult,
  callLabel,
  type Rejection,
  type RunOverview,
  type StepRecord,
} from '../../../definitions/records.ts';
import { TRANSCRIPT_WITHHELD, type Transcript } from '../../../definitions/transcript.ts';
import { duration, money, STATUS_NAMES } from '../../text-report.ts';
import { badge, type Child, disclosure, el, note, part, text } from './dom.ts';
import { replyView, requestView, transcriptView } from './transcript-view.ts';

export const STATUS_TONES = { passed: 'good', failed: 'bad', errored: 'unsure', unchecked: '' } as const;

function callView(call: Call, run: RunOverview): HTMLElement {
  const tone = call.simulated || run.replayed ? 'accent' : call.notMade ? '' : 'unsure';
  return el(
    'div',
    call.parentId ? 'call nested' : 'call',
    el(
      'div',
      'line',
      el('b', 'code', call.tool),
      badge(callLabel(call, run), tone),
      call.answeredBy && badge(`${call.answeredBy} answered`),
      call.parentId && badge('By a nested agent'),
      call.ok && call.truncated && badge('Output cut short'),
    ),
    part('Input', text('code', call.input)),
    call.ok ? part('Output', text('code', call.output)) : part('Error', text('code bad', call.error)),
  );
}

function rejectionView(rejection: Rejection, transcript: Transcript | undefined): HTMLElement {
  const { tool, input, reason, times, exchange: index } = rejection;
  const exchange = transcript?.exchanges[index];
  return el(
    'div',
    'call',
    el(
      'div',
      'line',
      tool === undefined ? el('b', '', 'A reply') : el('b', 'code', tool),
      badge(times > 1 ? `Rejected ${times} times` : 'Rejected', 'bad'),
    ),
    input !== undefined && part('Input', text('code', input)),
    part('Reason', text('bad', reason)),
    exchange &&
      disclosure([el('span', 'note', 'Request and reply')], () => [
        ...requestView(transcript, index),
        ...replyView({ ...exchange, rejection: undefined }),
      ]),
  );
}

const checkView = ({ passed, reason, labelledBy }: CheckResult): HTMLElement =>
  el(
    'div',
    'check',
    passed ? badge('✓ holds', 'good') : badge('✗ fails', 'bad'),
    el('div', '', text('', reason), labelledBy !== undefined && badge('model-labelled')),
  );

function stepView(step: StepRecord, run: RunOverview, transcript: Transcript | undefined): HTMLElement {
  const { input, output, raw, status, toolsUsed, rejected, checks } = step;
  return el(
    'div',
    'step',
    part('User', text('bubble', input)),
    part('Tools used', toolsUsed.length > 0 ? toolsUsed.map((call) => callView(call, run)) : note('None')),
    rejected &&
      part(
        'Rejected',
        rejected.map((rejection) => rejectionView(rejection, transcript)),
      ),
    part(
      'Answer',
      status === 'answered' ? text('bubble', output) : note(`None: the step ended as ${status}.`),
      raw && disclosure([el('span', 'note', 'Raw reply')], () => [text('code', raw)]),
    ),
    checks.length > 0 && part('Checks', checks.map(checkView)),
  );
}

export function attemptView(attempt: Attempt, run: RunOverview): Child[] {
  const { steps, error, warnings = [], retry, usage, simulatedUser, transcript } = attempt;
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
    ...steps.map((step) => stepView(step, run, transcript)),
    attempt.transcriptWithheld ? note(TRANSCRIPT_WITHHELD) : transcriptView(transcript),
    note(facts.filter(Boolean).join(' · ')),
    retry &&
      el(
        'div',
        'line',
        el('b', '', 'Tried once more'),
        badge(STATUS_NAMES[retry.status], STATUS_TONES[retry.status]),
      ),
    ...(retry ? attemptView(retry, run) : []),
  ];
}
