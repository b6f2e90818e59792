import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Secrets } from '../../agent/secrets.ts';
import { TextFilter } from './text-filter.ts';

function secretsOf(...texts) {
  const secrets = new Secrets();
  for (const text of texts) secrets.add(text);
  return secrets;
}

test('however a text is split, what is sent is the whole of it with its secrets hidden', () => {
  const known = ['xxab', 'abcd', 'abcda', 'k/é 🔑"z', `long${'/+=é'.repeat(20)}`];
  const secrets = secretsOf(...known);
  const spelt = known.flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret)]);
  const parts = fc.constantFrom(
    ...spelt,
    'k\\u002f\\u00e9+\\ud83d\\udd11\\\\"z',
    'k&#x2F;&#233; &#128273;&quot;z',
    'x',
    'ab',
    'cd',
    'a',
    ' ',
    '%',
    '\\',
  );
  fc.assert(
    fc.property(fc.array(parts), fc.integer({ min: 1, max: 7 }), (chosen, size) => {
      const [text, filter] = [chosen.join(''), new TextFilter(secrets)];
      const pieces = text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];
      expect(pieces.map((piece) => filter.write(piece)).join('') + filter.end()).toBe(secrets.hideIn(text));
    }),
    { numRuns: 500 },
  );
});

test('only what may become a secret is held back', () => {
  const filter = new TextFilter(secretsOf('sk-12345', 'p'.repeat(20) + '/+='.repeat(1000)));
  expect(filter.write('Your order is ready')).toBe('Your order is ready');
  expect(filter.write(', sk-1')).toBe(', ');
  expect(filter.write('0.')).toBe('sk-10.');
  expect(new TextFilter(secretsOf()).write('Hello')).toBe('Hello');
});

test('a secret of thousands of signs is hidden whole', () => {
  const secret = Array.from({ length: 1500 }, (_, index) => `${index}/+`).join('');
  expect(secretsOf(secret).hideIn(`Key: ${encodeURIComponent(secret)}.`)).toBe('Key: [secret].');
});
