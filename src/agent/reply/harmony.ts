/**
 * The format of gpt-oss. A reply is a row of messages, each with a header:
 * `<|start|>assistant<|channel|>commentary to=functions.search <|constrain|>json<|message|>`.
 */
import { readBareJson, unfinishedCall } from './body.ts';
import { type Cursor, isEnd, lookAhead, type Parser, readUntil } from './cursor.ts';
import { CUT_OFF, type Fault, type WrittenCalls } from './reading.ts';
import type { Token } from './tokens.ts';
import { callWith } from './xml-call.ts';

/** A reply starts with this when the prompt has written `<|start|>assistant` already. */
export const TO_FUNCTION = 'to=functions.';

export type Header =
  | { kind: 'call'; tool: string }
  /** `commentary` is a remark before a call, and `foreign` a message that is not the model's own to write. */
  | { kind: 'analysis' | 'commentary' | 'final' | 'foreign' }
  /** The reply ends inside the header. */
  | { kind: 'torn' }
  /** The marks are only mentioned. */
  | { kind: 'none' };

const STARTS_LIKE_HEADER = /^(?:<\|start\|>|<\|channel\|>|to=functions\.)(?:\w|$)/;

/** Reads the rest of a header, of which `start` has been read. */
export function* readHeader(cursor: Cursor, start: string): Parser<Header> {
  const { text, last } = yield* readUntil(({ kind }) => kind !== 'text' && kind !== 'header');
  const header = start + text;
  if (last.kind !== 'message') {
    cursor.unread(last);
    const isTorn = (isEnd(last) || last.kind === 'torn') && STARTS_LIKE_HEADER.test(header);
    return { kind: isTorn ? 'torn' : 'none' };
  }
  if (/^<\|start\|>(?!\s*assistant)/.test(header)) return { kind: 'foreign' };
  const tool = /\bto=(?!assistant\b)([\w.-]+)/.exec(header)?.[1];
  if (tool !== undefined) return { kind: 'call', tool };
  if (header.includes('<|channel|>analysis')) return { kind: 'analysis' };
  return { kind: header.includes('<|channel|>final') ? 'final' : 'commentary' };
}

export const endsMessage = ({ kind }: Token): boolean => kind === 'turnEnd' || kind === 'header';

/** Reads the body of a message to `tool`. */
export function* readMessageTo(cursor: Cursor, tool: string): Parser<WrittenCalls | Fault> {
  if ((yield* lookAhead(cursor)).next.kind === 'bracket') {
    const { text, json } = yield* readBareJson(cursor);
    return json.complete ? callWith(tool, { text, closed: true }, '') : unfinishedCall(cursor, json);
  }
  const { text, last } = yield* readUntil(endsMessage);
  cursor.unread(last);
  return isEnd(last) && cursor.cutOff ? CUT_OFF : callWith(tool, { text, closed: true }, '');
}

const ANALYSIS = /(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>.*?(?:<\|end\|>|$)/gs;
const FINAL_HEADER = /(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>/g;

/** The model's chat template refuses a conversation that holds these two channels. */
export const withoutChannels = (reply: string): string =>
  STARTS_LIKE_HEADER.test(reply.trimStart()) ? reply.replace(ANALYSIS, '').replace(FINAL_HEADER, '') : reply;
