/** Reads the text of a reply of the native protocol: all of it is the answer, but for reasoning. */
import { AnswerText, readAnswer } from './answer.ts';
import {
  type Cursor,
  closesReasoning,
  isEnd,
  isMidSentence,
  opens,
  opensReasoning,
  type Parser,
  readReasoning,
  readUntil,
} from './cursor.ts';
import { type AnswerStream, CUT_OFF, EMPTY, type Meaning, type Reading, STILL_REASONING } from './reading.ts';
import type { Token } from './tokens.ts';

export function* readNativeReply(
  cursor: Cursor,
  { startsInReasoning, stream }: { startsInReasoning: boolean; stream: AnswerStream },
): Parser<Reading> {
  let answer = new AnswerText(stream);
  let thought = '';
  let reasoningSeen = false;

  const reading = (meaning: Meaning): Reading => ({
    meaning: 'answer' in meaning && meaning.answer === '' ? EMPTY : meaning,
    thought: thought.trim(),
    length: cursor.position,
    readLength: cursor.position,
  });

  /** Returns false if the reply ends inside it. */
  function* skipReasoning(opener?: Token): Parser<boolean> {
    const { text, last } = yield* readReasoning(opener);
    thought += text;
    reasoningSeen = true;
    return !isEnd(last);
  }

  function takeAsThought(): void {
    thought += answer.text;
    answer = new AnswerText(stream);
    stream.retract();
  }

  const unfinished = (): Reading => reading(cursor.cutOff ? CUT_OFF : STILL_REASONING);
  if (startsInReasoning && !(yield* skipReasoning())) return unfinished();
  let previous: Token | undefined;
  for (let next = yield; !isEnd(next); previous = next, next = yield) {
    if (opensReasoning(next) && (answer.text === '' || !isMidSentence(previous))) {
      if (!(yield* skipReasoning(next))) return unfinished();
    } else if (opens(next, 'final_answer') && previous?.kind !== 'backtick') {
      // A prompt written for the XML protocol may still ask for these tags.
      takeAsThought();
      const meaning = yield* readAnswer(cursor, stream);
      yield* readUntil(isEnd);
      return reading(meaning);
    } else {
      if (closesReasoning(next) && !reasoningSeen) takeAsThought();
      else answer.add(next.raw);
      reasoningSeen ||= opensReasoning(next) || closesReasoning(next);
    }
  }
  return reading(cursor.cutOff ? CUT_OFF : { answer: answer.text });
}
