/** Whether a request is one that was recorded, and if not, where it first departs from it. */

import { HIDDEN } from '../../agent/secrets.ts';
import { asText, writeJson } from '../../definitions/json.ts';
import { objectIn } from '../../definitions/json-parts.ts';
import { commonStart, type SavedMessage } from '../../definitions/message-change.ts';
import { quote } from '../../definitions/text.ts';
import type { SavedRequest } from './exchange.ts';
import type { SavedCall } from './saved-call.ts';

/** One thing in a request that may change: what it is called in a message, and its text. */
export type Part = [what: string, text: string];

export interface PartChange {
  was: Part | undefined;
  now: Part | undefined;
}

const SHOWN_BEFORE = 30;
const SHOWN = 100;
const TIME = /\d\d:\d\d|\d{4}-\d\d-\d\d/;

const SETUP = {
  model: 'the model',
  settings: "the model's settings",
  protocol: 'the protocol',
  tools: 'the tools',
  outputSchema: 'the output schema',
};

const ROLES = {
  system: 'the prompt',
  user: 'a message to the model',
  assistant: 'an earlier reply',
  tool: "a tool's result",
};

function partsOfMessage({ role, content, calls, callId }: SavedMessage): Part[] {
  const isResult = role === 'user' && content.startsWith('<observation');
  const parts: Part[] = [[ROLES[isResult ? 'tool' : role], content]];
  return calls || callId ? [...parts, ['an earlier call', writeJson(calls ?? callId)]] : parts;
}

/** Causes come before their effects: a change to the tools changes the prompt too. */
export function partsOf({ setup, prompt, messages }: SavedRequest): Part[] {
  return [
    ...Object.entries(SETUP).map(([key, what]): Part => [what, asText(objectIn(setup)[key] ?? '')]),
    [ROLES.system, prompt],
    ...messages.flatMap(partsOfMessage),
  ];
}

export const partsOfCall = ({ tool, input }: SavedCall): Part[] => [
  [`the input of "${tool}"`, asText(input)],
];

/** A replay reads no key, and so cannot hide one. Where the recording hid a secret, any one word may stand. */
function hideLikeRecorded(recorded: string, text: string): string {
  const [opening = '', ...pieces] = recorded.split(HIDDEN);
  if (pieces.length === 0 || !text.startsWith(opening)) return text;
  let [done, rest] = [opening, text.slice(opening.length)];
  for (const [index, piece] of pieces.entries()) {
    const wordEnd = rest.search(/\s|$/);
    const isLast = index === pieces.length - 1;
    const at = isLast && rest.endsWith(piece) ? rest.length - piece.length : rest.indexOf(piece);
    if (at === -1 || at > wordEnd) return done + HIDDEN + rest.slice(wordEnd);
    done += HIDDEN + piece;
    rest = rest.slice(at + piece.length);
  }
  return done + rest;
}

function differenceAt(index: number, recorded: Part[], asked: Part[]): PartChange | undefined {
  const [was, now] = [recorded[index], asked[index]];
  if (!was || !now || was[0] !== now[0]) return { was, now };
  const text = was[1] === now[1] ? now[1] : hideLikeRecorded(was[1], now[1]);
  return text === was[1] ? undefined : { was, now: [now[0], text] };
}

/** In the order of the parts. Empty when the requests are the same. */
export function differences(recorded: Part[], asked: Part[]): PartChange[] {
  const length = Math.max(recorded.length, asked.length);
  return Array.from({ length }, (_, index) => differenceAt(index, recorded, asked) ?? []).flat();
}

const ABOUT_TIME = 'If your own code or a sandbox reads that from the clock, give it a fixed time instead.';
const ABOUT_RELEASES =
  'If you changed nothing, the file may be from another release of Ensayo, whose built-in prompt was different.';

/** The likely causes of a change to a request. */
export function hintsOn(change: PartChange): string[] {
  const showsTime = excerptsOf(change).some((text) => TIME.test(text));
  // Ensayo's own words stand in the prompt, its worked examples and the feedback on a reply.
  const mayBeBuiltIn = change.was?.[0] === ROLES.system || change.was?.[0] === ROLES.user;
  return [showsTime ? ABOUT_TIME : [], mayBeBuiltIn ? ABOUT_RELEASES : []].flat();
}

/** What was recorded and what is asked now, from a little before the place where they differ. */
function excerptsOf({ was, now }: PartChange): string[] {
  const from = Math.max(0, commonStart(was?.[1] ?? '', now?.[1] ?? '') - SHOWN_BEFORE);
  return [was, now].map((part) =>
    part ? quote((from > 0 ? '…' : '') + part[1].slice(from), SHOWN) : 'nothing',
  );
}

export function describeChange(change: PartChange): string {
  const [was, now] = excerptsOf(change);
  return `What changed: ${(change.now ?? change.was)?.[0]}.\n  Recorded: ${was}\n  Now:      ${now}`;
}
