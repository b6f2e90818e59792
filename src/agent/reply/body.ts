/** Finds where the input of a call ends. A tag inside a JSON string or CDATA does not end it. */
import { reason } from '../../definitions/reason.ts';
import {
  type Cursor,
  closes,
  closesReasoning,
  isBlank,
  isEnd,
  isMidSentence,
  isTornFrom,
  opens,
  opensObservation,
  type Parser,
  readCdata,
} from './cursor.ts';
import { JsonScanner } from './json-scanner.ts';
import { CUT_OFF, type Fault, INSIDE_STRING, notClosed } from './reading.ts';
import { type Token, token } from './tokens.ts';

export interface Body {
  text: string;
  /** False when the closing tag was lost, but the end is certain all the same. */
  closed: boolean;
}

const NEXT_ELEMENT = new Set(['tool', 'tool_call', 'final_answer', 'function', 'invoke']);
const opensElement = (next: Token): boolean => next.kind === 'open' && NEXT_ELEMENT.has(next.name);

const CLOSER_OF_A_CALL = /tool|input|function/;

/** The text of a body so far, and what it would be if it ended here without its closing tag. */
class BodyText {
  text = '';
  #json: JsonScanner | undefined;
  #isOtherText = false;
  #holdsElement = false;
  readonly #opened = new Set<string>();
  /** Where the first closing tag with the wrong name stands. */
  #wrongCloser: { start: number; end: number } | undefined;

  get inString(): boolean {
    return this.#json?.inString ?? false;
  }

  get isWholeJson(): boolean {
    return !this.#isOtherText && (this.#json?.complete ?? false);
  }

  add(next: Token): void {
    const { kind, raw } = next;
    if (!this.inString) this.#noteTag(next);
    this.text += raw;
    if (this.#isOtherText || (kind === 'fence' && !this.inString)) return;
    if (kind === 'bracket') this.#json ??= new JsonScanner();
    this.#isOtherText = !isBlank(this.#json ? this.#json.write(raw) : raw);
  }

  #noteTag(next: Token): void {
    const { kind, name, raw } = next;
    this.#holdsElement ||= opensElement(next) || closesReasoning(next);
    if (kind === 'open') this.#opened.add(name);
    if (kind !== 'close' || this.#opened.has(name) || !CLOSER_OF_A_CALL.test(name)) return;
    this.#wrongCloser ??= { start: this.text.length, end: this.text.length + raw.length };
  }

  leftOpen(tag: string): Body | Fault {
    const { start, end } = this.#wrongCloser ?? { start: this.text.length, end: this.text.length };
    if (this.#holdsElement || !isBlank(this.text.slice(end).replace('```', ''))) return notClosed(tag);
    const text = this.text.slice(0, start).trim();
    const endsWithLoneFence = text.endsWith('\n```') && text.indexOf('```') === text.length - 3;
    return { text: endsWithLoneFence ? text.slice(0, -3).trimEnd() : text, closed: false };
  }
}

/** Reads what follows the opening tag `tag`, through its closing tag. */
export function* readBody(cursor: Cursor, tag: string): Parser<Body | Fault> {
  const body = new BodyText();
  let previous: Token | undefined;
  for (let next = yield; !isEnd(next); previous = next, next = yield) {
    if (body.inString) {
      body.add(next);
    } else if (next.kind === 'cdata') {
      const { raw, closed } = yield* readCdata();
      if (!closed) return cursor.cutOff ? CUT_OFF : INSIDE_STRING;
      body.add(token('text', next.raw + raw));
    } else if (closes(next, tag)) {
      cursor.settle();
      return { text: body.text, closed: true };
    } else if (
      opensObservation(next) ||
      (body.isWholeJson && (opensElement(next) || next.kind === 'close'))
    ) {
      cursor.unread(next);
      return body.isWholeJson || !isMidSentence(previous) ? body.leftOpen(tag) : notClosed(tag);
    } else if (opens(next, tag) || (cursor.inDoubt && opensElement(next))) {
      cursor.unread(next);
      return notClosed(tag);
    } else if (!isTornFrom(next, `</${tag}>`) && !isTornFrom(next, '<observation>')) {
      if (closesReasoning(next) && !isMidSentence(previous)) cursor.doubt();
      body.add(next);
    }
  }
  if (cursor.cutOff) return CUT_OFF;
  return body.inString ? INSIDE_STRING : body.leftOpen(tag);
}

/**
 * Reads JSON or Python that no element encloses, from its first bracket. A tag outside its strings ends it early.
 * `onText` is shown each piece as it arrives.
 */
export function* readBareJson(
  cursor: Cursor,
  onText?: (piece: string) => void,
): Parser<{ text: string; json: JsonScanner }> {
  const json = new JsonScanner();
  let text = '';
  while (!json.complete) {
    const next = yield;
    if (isEnd(next) || (!json.inString && next.kind !== 'text' && next.kind !== 'bracket')) {
      cursor.unread(next);
      break;
    }
    const rest = json.write(next.raw);
    const piece = next.raw.slice(0, next.raw.length - rest.length);
    text += piece;
    onText?.(piece);
    if (rest !== '') cursor.unread({ ...next, kind: 'text', raw: rest });
  }
  return { text, json };
}

/** Why the brackets of a call were never closed. */
export function unfinishedCall(cursor: Cursor, json: JsonScanner): Fault {
  if (cursor.cutOff) return CUT_OFF;
  return json.inString ? INSIDE_STRING : { fault: reason('replies.incompleteCall') };
}
