import { expect, test } from 'vitest';
import { asSentence, causeOf, theirWords } from './failures.ts';
import { english, reason, sentences } from './reason.ts';

const answered = (body) => sentences(reason('network.stopped'), theirWords(body));
const rejects = (fault) => reason('simulation.targetRejects', { tool: 'a', fault });

test.each([
  ['it broke', 'it broke.'],
  ['It broke!', 'It broke!'],
  [answered(''), 'The request was stopped.'],
  [answered('Bad gateway'), 'The request was stopped. Bad gateway.'],
  [answered('Try later.'), 'The request was stopped. Try later.'],
  [causeOf(new Error('socket hang up')), 'socket hang up.'],
  [rejects(reason('validation.takesText')), '"a" rejects the input: it takes text.'],
  [rejects('Too long.'), '"a" rejects the input: Too long.'],
])('a cause ends in just one full stop: %#', (cause, sentence) => {
  expect(english(asSentence(cause))).toBe(sentence);
});
