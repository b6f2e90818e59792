/** What an attempt's models were sent, and what they wrote. */

import { describeAsker } from '../../../definitions/findings/attempt.ts';
import type { SavedCall, SavedMessage } from '../../../definitions/message-change.ts';
import { english } from '../../../definitions/reason.ts';
import { count } from '../../../definitions/text.ts';
import {
  type Exchange,
  NO_REQUESTS,
  NO_TRANSCRIPT,
  requestAt,
  type Transcript,
} from '../../../definitions/transcript.ts';
import { callText, speakerOf } from '../../transcript-report.ts';
import { badge, type Child, disclosure, el, note, part, text } from './dom.ts';

const written = (content: string, calls: SavedCall[] = [], longest?: number): HTMLElement[] =>
  [content, ...calls.map(callText)].filter(Boolean).map((each) => text('code bubble', each, longest));

const messageView = (message: SavedMessage): HTMLElement =>
  part(speakerOf(message), written(message.content, message.calls, Infinity));

export function requestView(transcript: Transcript, index: number): Child[] {
  const { model, protocol, settings, tools = [], outputSchema, messages } = requestAt(transcript, index);
  return [
    part('Model', text('code', `${model} · ${protocol}`), settings !== undefined && text('code', settings)),
    tools.length > 0 &&
      part(
        'Tools',
        tools.map((tool) => text('code bubble', tool, Infinity)),
      ),
    outputSchema && part('Schema', text('code', outputSchema)),
    ...messages.map(messageView),
  ];
}

export function replyView({ reply, rejection, error }: Exchange): Child[] {
  const thought = reply?.thought && !reply.text.includes(reply.thought) && reply.thought;
  const pieces = reply ? written(reply.text, reply.calls) : [];
  return [
    thought && part('Thought', text('', thought)),
    reply && part('Reply', pieces.length > 0 ? pieces : note('Empty')),
    rejection && part('Rejected', text('bad', rejection.reason)),
    error !== undefined && part('Error', text('bad', error)),
  ];
}

function exchangeView(transcript: Transcript, exchange: Exchange, index: number): HTMLElement {
  const { step, reply, rejection, error } = exchange;
  const isLastCut = exchange.keepChars !== undefined && exchange.messages.length === 1;
  const last = exchange.messages.at(-1);
  return el(
    'div',
    'exchange',
    el(
      'div',
      'line',
      el('b', '', `${index + 1}. ${english(describeAsker(exchange.asker))}`),
      step !== undefined && badge(`Step ${step}`),
      rejection && badge('Rejected', 'bad'),
      reply?.cutOff && badge('Cut off', 'unsure'),
      error !== undefined && badge('No reply', 'unsure'),
    ),
    disclosure([el('span', 'note', 'Whole request')], () => requestView(transcript, index)),
    last && part('Last sent', written(isLastCut ? `…${last.content}` : last.content, last.calls)),
    replyView(exchange),
  );
}

export function transcriptView(transcript: Transcript | undefined): HTMLElement {
  if (!transcript) return note(NO_TRANSCRIPT);
  const { exchanges } = transcript;
  if (exchanges.length === 0) return note(NO_REQUESTS);
  return disclosure([el('b', '', 'Transcript'), el('span', 'note', count(exchanges.length, 'request'))], () =>
    exchanges.map((exchange, index) => exchangeView(transcript, exchange, index)),
  );
}
