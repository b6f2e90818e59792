/** Finds where the input of a call ends. A tag inside a JSON string or CDATA does not end it. */
import {
  type Cursor,
  closes,
  closesReasoning,
  isBlank,
  isEnd,
  isTornFrom,
  opens,
  opensObservation,
  type Parser,
  readCdata,
} from './cursor.ts';
import { JsonScanner } from './json-scanner.ts';
import { CUT_OFF, type Fault } from './reading.ts';
import type { Token } from './tokens.ts';

export interface Body {
  text: string;
  /** False when the closing tag was lost, but the end is certain all the same. */
  closed: boolean;
}

export const INSIDE_STRING: Fault = { fault: 'Your call ended inside a string. Write all of it again.' };
export const notClosed = (tag: string): Fault => ({ fault: `Your <${tag}> was not closed with </${tag}>.` });

const NEXT_ELEMENT = new Set(['tool', 'tool_call', 'final_answer', 'function', 'invoke']);
const opensElement = (next: Token): boolean => next.kind === 'open' && NEXT_ELEMENT.has(next.name);

/** The text of a body so far, and whether it is JSON. */
class BodyText {
  text = '';
  #json: JsonScanner | undefined;
  #isOtherText = false;

  get inString(): boolean {
    return this.#json?.inString ?? false;
  }

  get isWholeJson(): boolean {
    return !this.#isOtherText && (this.#json?.complete ?? false);
  }

  add({ kind, raw }: Pick<Token, 'kind' | 'raw'>): void {
    this.text += raw;
    if (this.#isOtherText || (kind === 'fence' && !this.inString)) return;
    if (kind === 'bracket') this.#json ??= new JsonScanner();
    this.#isOtherText = !isBlank(this.#json ? this.#json.write(raw) : raw);
  }
}

/** Reads what follows the opening tag `tag`, through its closing tag. */
export function* readBody(cursor: Cursor, tag: string): Parser<Body | Fault> {
  const body = new BodyText();
  let holdsElement = false;
  for (;;) {
    const next = yield;
    if (isEnd(next)) {
      if (cursor.cutOff) return CUT_OFF;
      if (body.inString) return INSIDE_STRING;
      return holdsElement ? notClosed(tag) : leftOpen(body.text);
    }
    if (body.inString) {
      body.add(next);
    } else if (next.kind === 'cdata') {
      const { raw, closed } = yield* readCdata();
      if (!closed) return cursor.cutOff ? CUT_OFF : INSIDE_STRING;
      body.add({ kind: 'text', raw: next.raw + raw });
    } else if (closes(next, tag)) {
      cursor.settle();
      return { text: body.text, closed: true };
    } else if (
      opensObservation(next) ||
      (body.isWholeJson && (opensElement(next) || next.kind === 'close'))
    ) {
      cursor.unread(next);
      // In the middle of a sentence, the tag may be a word of the input.
      const isCertain = body.isWholeJson || !(holdsElement || body.text.endsWith(' '));
      return isCertain ? leftOpen(body.text) : notClosed(tag);
    } else if ((opens(next, tag) && tag !== 'parameter') || (cursor.inDoubt && opensElement(next))) {
      cursor.unread(next);
      return notClosed(tag);
    } else if (!isTornFrom(next, `</${tag}>`) && !isTornFrom(next, '<observation>')) {
      if (closesReasoning(next)) cursor.doubt(next);
      holdsElement ||= opensElement(next);
      body.add(next);
    }
  }
}

/** A body whose closing tag was lost, without what the model wrote in its place. */
function leftOpen(written: string): Body {
  let text = written.trim();
  if (text.endsWith('\n```') && text.indexOf('```') === text.length - 3) text = text.slice(0, -3).trimEnd();
  if (text.slice(-'</tool>'.length).toLowerCase() === '</tool>') text = text.slice(0, -'</tool>'.length);
  return { text, closed: false };
}

/** Reads JSON that stands in prose, from its first bracket. A tag outside its strings ends it early. */
export function* readBareJson(cursor: Cursor): Parser<{ text: string; json: JsonScanner }> {
  const json = new JsonScanner();
  let text = '';
  while (!json.complete) {
    const next = yield;
    if (isEnd(next)) break;
    if (!json.inString && next.kind !== 'text' && next.kind !== 'bracket') {
      cursor.unread(next);
      break;
    }
    const rest = json.write(next.raw);
    text += next.raw.slice(0, next.raw.length - rest.length);
    if (rest !== '') cursor.unread({ ...next, kind: 'text', raw: rest });
  }
  return { text, json };
}
