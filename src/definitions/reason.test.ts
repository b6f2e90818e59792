import { expect, test } from 'vitest';
import { EnsayoError, reasonOf } from './errors.ts';
import { noSuchName } from './names.ts';
import { dataOrText, inLanguage, mapText, reason, sentences } from './reason.ts';

test('a reason is said in either language, with its values as they were given', () => {
  const said = sentences(noSuchName('tool', '{name} $&', ['refund']), 'The bank is down.');
  expect(inLanguage('en', said)).toBe(
    'There is no tool "{name} $&". Choose one of: refund. The bank is down.',
  );
  expect(inLanguage('es', said)).toBe(
    'No existe la herramienta "{name} $&". Elige entre: refund. The bank is down.',
  );
});

test('a stored reason whose code is gone is shown as the English that was stored with it', () => {
  const stored = reason('text.list', { items: [{ code: 'gone' }] });
  expect(dataOrText(stored, 'As it was.')).toBe('As it was.');
});

test('a secret is hidden at any depth of a reason', () => {
  const hidden = mapText(sentences(noSuchName('key', 'sk-1', ['sk-1x']), 'sk-1'), (text) =>
    text.replace('sk-1', '•'),
  );
  expect(JSON.stringify(hidden)).not.toContain('sk-1');
});

test('an error whose message was rewritten does not give away the first one', () => {
  const error = new EnsayoError('usage', reason('text.didYouMean', { name: 'sk-1' }));
  error.message = 'Hidden.';
  expect(reasonOf(error)).toBe('Hidden.');
});
