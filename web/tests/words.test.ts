import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CATALOGUE } from '../../src/definitions/messages/all.ts';
import { describeTarget, PUBLISHERS } from '../../src/definitions/publishers.ts';
import { inLanguage } from '../../src/definitions/reason.ts';
import { createAgent, defineTool, evaluate, scriptedModel } from '../../src/index.ts';
import { ROOT } from '../../test/cli.ts';
import { phrases } from '../src/words/es/all.ts';
import singulars from '../src/words/singulars.json' with { type: 'json' };

const sourceIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
    .map((file) => readFileSync(join(ROOT, folder, file), 'utf8'))
    .join('\n');

const english = Object.keys(phrases).filter((key) => !key.endsWith('_one'));

test('every phrase that the app shows has its Spanish, and no other has', () => {
  const source = sourceIn('web/src');
  const shown = [...source.matchAll(/\bt\(\s*(['"])((?:(?!\1)[^\\]|\\.)+)\1/g)].map(([, , text]) =>
    text.replaceAll('\\', ''),
  );
  expect(shown.length).toBeGreaterThan(500);
  expect(shown.filter((phrase) => !(phrase in phrases))).toEqual([]);
  expect(
    english.filter((phrase) => ![`'${phrase}'`, `"${phrase}"`].some((quoted) => source.includes(quoted))),
  ).toEqual([]);
});

test('a phrase with a count has its singular in both languages', () => {
  const wanted = english
    .filter((phrase) => phrase.includes('{{count}}'))
    .map((phrase) => `${phrase}_one`)
    .sort();
  expect(Object.keys(singulars).sort()).toEqual(wanted);
  expect(
    Object.keys(phrases)
      .filter((key) => key.endsWith('_one'))
      .sort(),
  ).toEqual(wanted);
});

test('a translation has the values of its phrase', () => {
  const valuesIn = (text) => (text.match(/\{\{\w+\}\}/g) ?? []).sort().join();
  expect(english.filter((phrase) => valuesIn(phrase) !== valuesIn(phrases[phrase]))).toEqual([]);
});

test('every message of the catalogue is used', () => {
  const source = (sourceIn('src') + sourceIn('web/src')).replaceAll(/^ {2}'[\w.]+': \{/gm, '');
  const isUsed = (code) =>
    source.includes(`'${code}'`) || source.includes(`\`${code.replace(/\w+$/, '')}\${`);
  expect(Object.keys(CATALOGUE).filter((code) => !isUsed(code))).toEqual([]);
});

test('the reasons of checks are translated, and what they quote is left as it is', async () => {
  const refund = defineTool({
    name: 'refund',
    description: 'Refund.',
    run: () => 'ok',
    simulation: { type: 'fixed', text: 'ok' },
  });
  const replies = ['<tool>refund</tool><tool_input>A-1</tool_input>', 'This is required. Ask an admin.'];
  const checks = [
    { called: 'refund', times: 1 },
    { called: 'refund', times: 2 },
    { notCalled: 'refund' },
    { contains: ['a', 'b'] },
    { maxCalls: 0 },
  ];
  const { attempts, plan } = await evaluate({
    agent: createAgent({ model: scriptedModel({ replies }), tools: [refund] }),
    scenarios: [{ name: 'one', steps: [{ say: 'Go', expect: checks }] }],
  });
  expect(
    [plan.tools[0], ...attempts[0].steps[0].checks].map(({ reasonData }) => inLanguage('es', reasonData)),
  ).toEqual([
    'una respuesta fija',
    'Se llamó a "refund" 1 vez.',
    'Se esperaba que se llamara a "refund" 2 veces, pero se llamó 1 vez, con "A-1".',
    'No se esperaba ninguna llamada a "refund", pero se llamó 1 vez, con "A-1".',
    'Se esperaba que la respuesta contuviera "a" y "b", pero fue "This is required. Ask an admin.".',
    'El máximo era 0 llamadas, pero hizo 1 llamada: refund.',
  ]);
});

test.each([
  [
    { euros: '1200,5' },
    'Se esperaba un número, pero hay "1200,5". Escribe el número sin separador de miles y con un punto antes de los decimales.',
  ],
  [{ euros: 900 }, 'La herramienta rechaza 900: debe ser como máximo 500.'],
  [{ euros: { $gt: 9, $lt: 3 } }, 'La herramienta no recibe nada que esté entre 9 y 3.'],
  [{ euro: 1 }, 'No existe el argumento "euro". ¿Querías decir "euros"?'],
  [
    { id: ['A'] },
    'La herramienta no recibe una lista aquí. Para cualquiera de varios valores, escribe { $oneOf: [A, B] }.',
  ],
  [{ id: { a: 1 } }, 'Se esperaba un texto o un número entero, pero hay {"a":1}.'],
  [{ urgent: 'maybe' }, 'Se esperaba verdadero o falso, pero hay "maybe".'],
])('why no call could match %j is translated', async (pattern, spanish) => {
  const properties = {
    id: { type: ['string', 'integer'] },
    euros: { type: 'number', maximum: 500 },
    urgent: { type: 'boolean' },
  };
  const refund = defineTool({ name: 'refund', input: { type: 'object', properties }, run: () => 'ok' });
  const { problems } = await evaluate({
    agent: createAgent({ model: scriptedModel({ replies: ['Done.'] }), tools: [refund] }),
    scenarios: [{ name: 'one', steps: [{ say: 'Go', expect: [{ notCalled: 'refund', with: pattern }] }] }],
  }).catch((error) => error);
  expect(inLanguage('es', problems[0].message)).toBe(`Ninguna llamada podría encajar con esto. ${spanish}`);
});

test.each([
  ['staging', 'staging'],
  [`staging${PUBLISHERS}`, 'staging (de quien lo publica)'],
  [`a model${PUBLISHERS}`, 'un modelo (de quien lo publica)'],
  [`crm${PUBLISHERS}.create`, 'crm (de quien lo publica).create'],
])('the target %s is translated, and stays the same in English', (target, spanish) => {
  expect(inLanguage('es', describeTarget(target))).toBe(spanish);
  expect(inLanguage('en', describeTarget(target))).toBe(target);
});
