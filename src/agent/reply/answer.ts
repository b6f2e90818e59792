import {
  type Cursor,
  closes,
  closesReasoning,
  isEnd,
  isTornFrom,
  lookAhead,
  opens,
  type Parser,
} from './cursor.ts';
import { type AnswerStream, CUT_OFF, type Fault } from './reading.ts';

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
}

/** Reads what follows `<final_answer>`. Every other tag in it is text. */
export function* readAnswer(
  cursor: Cursor,
  stream: AnswerStream | undefined,
): Parser<{ answer: string } | Fault> {
  const answer = new AnswerText(
    stream && { ...stream, write: (text) => cursor.inDoubt || stream.write(text) },
  );
  if ((yield* lookAhead(cursor)).next.kind === 'cdata') {
    yield;
    for (let next = yield; next.kind !== 'cdataEnd' && !isEnd(next); next = yield) answer.add(next.raw);
  }
  let quotedOpeners = 0;
  for (let next = yield; !isEnd(next); next = yield) {
    if (closes(next, 'final_answer')) {
      if (quotedOpeners-- === 0) {
        cursor.settle();
        return { answer: answer.text };
      }
      answer.hold(next.raw);
      continue;
    }
    if (opens(next, 'final_answer')) {
      if (cursor.inDoubt) break;
      quotedOpeners++;
    }
    if (closesReasoning(next)) cursor.doubt(next);
    if (!isTornFrom(next, '</final_answer>')) answer.add(next.raw);
  }
  return cursor.cutOff ? CUT_OFF : { answer: answer.text };
}
