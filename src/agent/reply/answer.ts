import {
  type Cursor,
  closes,
  closesReasoning,
  isEnd,
  isMidSentence,
  isTornFrom,
  lookAhead,
  opens,
  type Parser,
} from './cursor.ts';
import { type AnswerStream, CUT_OFF, type Fault, notClosed } from './reading.ts';
import type { Token } from './tokens.ts';

/** Collects an answer without the white space at its ends, and streams what is certain to be part of it. */
export class AnswerText {
  text = '';
  /** Part of the answer only if more follows. */
  #held = '';
  readonly #stream: AnswerStream | undefined;

  constructor(stream: AnswerStream | undefined) {
    this.#stream = stream;
  }

  add(raw: string): void {
    const piece = this.text === '' && this.#held === '' ? raw.trimStart() : raw;
    const visible = piece.trimEnd();
    if (visible !== '') {
      this.text += this.#held + visible;
      this.#stream?.write(this.#held + visible);
      this.#held = '';
    }
    this.#held += piece.slice(visible.length);
  }

  hold(raw: string): void {
    this.#held += raw;
  }

  /** What was held is no part of the answer, but for the white space before it. */
  dropMarks(): void {
    this.#held = this.text === '' ? '' : (/^\s*/.exec(this.#held)?.[0] ?? '').slice(0, 2);
  }

  /** What was held is part of the answer after all. */
  release(): void {
    const held = this.#held;
    this.#held = '';
    this.add(held);
  }
}

/** Reads what follows `<final_answer>`. Every other tag in it is text. */
export function* readAnswer(
  cursor: Cursor,
  stream: AnswerStream | undefined,
  isFenced = false,
): Parser<{ answer: string } | Fault> {
  const answer = new AnswerText(
    stream && { ...stream, write: (text) => cursor.inDoubt || stream.write(text, !cursor.mayBeReasoning) },
  );
  if ((yield* lookAhead(cursor)).next.kind === 'cdata') {
    yield;
    for (let next = yield; next.kind !== 'cdataEnd' && !isEnd(next); next = yield) answer.add(next.raw);
  }
  let quotedOpeners = 0;
  let mayBeReasoning = false;
  let previous: Token | undefined;
  for (let next = yield; !isEnd(next); previous = next, next = yield) {
    if (closesReasoning(next) && cursor.mayBeReasoning) {
      mayBeReasoning = true;
      if (!isMidSentence(previous)) cursor.doubt();
    }
    if (closes(next, 'final_answer')) {
      answer.release();
      if (quotedOpeners-- === 0) {
        cursor.settle();
        return { answer: answer.text };
      }
    } else if (opens(next, 'final_answer')) {
      if (cursor.inDoubt) break;
      quotedOpeners++;
    }
    // If nothing follows, these stand in place of the closing tag.
    if (next.name === 'final_answer' || (isFenced && next.kind === 'fence')) answer.hold(next.raw);
    else if (!isTornFrom(next, '</final_answer>')) answer.add(next.raw);
  }
  if (cursor.cutOff) return CUT_OFF;
  return mayBeReasoning ? notClosed('final_answer') : { answer: answer.text };
}
