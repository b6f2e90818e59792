/** Reads the text of a reply of the native protocol: reasoning, if any, and then the answer. */
import { AnswerText, readAnswer } from './answer.ts';
import {
  type Cursor,
  closesReasoning,
  isEnd,
  lookAhead,
  opens,
  opensReasoning,
  type Parser,
  readUntil,
} from './cursor.ts';
import { type AnswerStream, CUT_OFF, EMPTY, type Meaning, type Reading, STILL_REASONING } from './reading.ts';

export function* readNativeReply(
  cursor: Cursor,
  { startsInReasoning, stream }: { startsInReasoning: boolean; stream: AnswerStream },
): Parser<Reading> {
  let thought = '';
  const reading = (meaning: Meaning): Reading => ({
    meaning: 'answer' in meaning && meaning.answer === '' ? EMPTY : meaning,
    thought: thought.trim(),
    length: cursor.position,
  });

  const { next: first } = yield* lookAhead(cursor);
  let reasoningSeen = startsInReasoning || opensReasoning(first);
  if (reasoningSeen) {
    if (opensReasoning(first)) yield;
    const { text, last } = yield* readUntil(closesReasoning);
    thought = text;
    if (isEnd(last)) return reading(cursor.cutOff ? CUT_OFF : STILL_REASONING);
  }

  // A prompt written for the XML protocol may still ask for these tags.
  if (opens((yield* lookAhead(cursor)).next, 'final_answer')) {
    yield;
    const meaning = yield* readAnswer(cursor, stream);
    yield* readUntil(isEnd);
    return reading(meaning);
  }

  let answer = new AnswerText(stream);
  for (let next = yield; !isEnd(next); next = yield) {
    if (closesReasoning(next) && !reasoningSeen) {
      thought = answer.text;
      answer = new AnswerText(stream);
      stream.retract();
    } else answer.add(next.raw);
    reasoningSeen ||= opensReasoning(next) || closesReasoning(next);
  }
  return reading(cursor.cutOff ? CUT_OFF : { answer: answer.text });
}
