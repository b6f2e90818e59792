/** An attempt's transcript as lines for a terminal. Nothing is cut, and each request shows what it adds. */

import { describeAsker, describeMissingTranscript } from '../definitions/findings/attempt.ts';
import { writeJson } from '../definitions/json.ts';
import type { SavedCall, SavedMessage } from '../definitions/message-change.ts';
import { english, reason } from '../definitions/reason.ts';
import type { Attempt } from '../definitions/records.ts';
import { count, printable } from '../definitions/text.ts';
import { type Exchange, hasNewSetup, type RequestSetup, type Transcript } from '../definitions/transcript.ts';
import { inline, type Palette } from './text-report.ts';

/** Says what a request repeats of an earlier one, if anything. */
function keptIn({ extends: earlier, keep = 0, keepChars }: Exchange): string | undefined {
  if (earlier === undefined || (keep === 0 && !keepChars)) return undefined;
  const parts = [keep > 0 && count(keep, 'message'), keepChars && count(keepChars, 'character')];
  return `It opens as request ${earlier + 1} does, for ${parts.filter(Boolean).join(' and ')}, and goes on:`;
}

const callText = ({ id, tool, input }: SavedCall): string => `${tool}(${input}) [${id}]`;

const speakerOf = ({ role, callId }: SavedMessage): string => (callId ? `${role} [${callId}]` : role);

/** Each line stands behind a bar, so that it cannot pass for one of the report's own. */
function block(label: string, text: string | undefined, paint: Palette): string[] {
  if (text === undefined) return [];
  const bar = `      ${paint.dim('│')} `;
  return [`      ${paint.cyan(inline(label))}`, bar + printable(text).replaceAll('\n', `\n${bar}`)];
}

function setupLines({ settings, prompt, tools, outputSchema }: RequestSetup, paint: Palette): string[] {
  return [
    ...block('settings', writeJson(settings), paint),
    ...block('tools', tools?.map((tool) => writeJson(tool)).join('\n') || undefined, paint),
    ...block('output schema', writeJson(outputSchema), paint),
    ...block('system', prompt, paint),
  ];
}

const withCalls = (text: string, calls: SavedCall[] = []): string =>
  [text, ...calls.map(callText)].filter(Boolean).join('\n');

function exchangeLines(transcript: Transcript, exchange: Exchange, index: number, paint: Palette): string[] {
  const { step, messages, reply, rejection, error } = exchange;
  const setup = transcript.setups[exchange.setup] as RequestSetup;
  const details = [
    english(describeAsker(exchange.asker)),
    step && `step ${step}`,
    setup.model,
    setup.protocol,
  ].filter(Boolean);
  const kept = keptIn(exchange);
  const thought = reply?.thought && !reply.text.includes(reply.thought) ? reply.thought : undefined;
  return [
    `    ${paint.bold(`Request ${index + 1}`)} ${paint.dim(inline(details.join(' · ')))}`,
    ...(hasNewSetup(transcript, index) ? setupLines(setup, paint) : []),
    ...(kept ? [paint.dim(`      ${kept}`)] : []),
    ...messages.flatMap((message) =>
      block(speakerOf(message), withCalls(message.content, message.calls), paint),
    ),
    `    ${paint.bold(`Reply ${index + 1}`)}${reply?.cutOff ? paint.yellow(' (cut off)') : ''}`,
    ...block('thought', thought, paint),
    ...block('assistant', reply && withCalls(reply.text, reply.calls), paint),
    ...(rejection ? [paint.red(`      ✗ Rejected: ${inline(rejection.reason, Infinity)}`)] : []),
    ...(error === undefined ? [] : [paint.yellow(`      ! ${inline(error, Infinity)}`)]),
  ];
}

export function transcriptLines(
  { transcript, retry }: Attempt,
  paint: Palette,
  title = 'Transcript',
): string[] {
  if (!transcript) return [paint.yellow(`  ${english(describeMissingTranscript())}`)];
  const { exchanges } = transcript;
  return [
    `  ${paint.bold(title)}`,
    ...(exchanges.length === 0 ? [`    ${english(reason('reports.noRequests'))}`] : []),
    ...exchanges.map((exchange, index) => exchangeLines(transcript, exchange, index, paint).join('\n')),
    ...(retry ? transcriptLines(retry, paint, 'Transcript of the second try') : []),
  ];
}
