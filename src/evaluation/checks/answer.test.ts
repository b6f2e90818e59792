import { expect, test } from 'vitest';
import { oneStep, rehearse, spyTool } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { createAgent, scriptedModel } from '../../index.ts';

const answering = (answer) => ({ tools: [], respond: async () => answer });
const holds = async (check, answer) =>
  (await rehearse(answering(answer), { scenarios: [oneStep(check)] })).status === 'passed';

test.each([
  ['5 days', '5\u00a0days', true],
  ['5\u202fdays', '5  days', true],
  ['refund', 're\u200bfu\u00adnd\ufeff', true],
  ['envío', 'envi\u200b\u0301o', true],
  ['A-118', 'A\u2011118', true],
  ['one\ntwo', 'one \r\ntwo', true],
  ['final', '\ufb01nal', true],
  ['envío', 'envio', false],
  ['m2', 'm²', false],
  ['5 days', '5days', false],
  ['\u200b', 'plain', false],
])('%j and the answer %j look the same: %s', async (text, answer, isSame) => {
  const results = [{ contains: text }, { equals: text }, { notContains: text }].map((check) =>
    holds(check, answer),
  );
  expect(await Promise.all(results)).toEqual([isSame, isSame, !isSame]);
});

test.each([
  [
    { requried: ['total'] },
    'jsonSchema.requried: JSON Schema has no keyword "requried". Did you mean "required"?',
  ],
  [{ properties: { lines: { items: { anyOf: [{ minimun: 1 }] } } } }, 'Did you mean "minimum"?'],
  [{ type: 'object', total: { type: 'number' } }, 'Put fields under "properties".'],
  [{ format: 'emial' }, 'Did you mean "email"?'],
])('the schema %j is refused', async (jsonSchema, message) => {
  await expect(holds({ jsonSchema }, '{}')).rejects.toThrow(message);
});

test('names of fields, data and notes are no keywords, and the keywords of later drafts count', async () => {
  const properties = { requried: { const: { any: 1 }, 'x-note': 'Ours.' } };
  expect(await holds({ jsonSchema: { properties } }, '{}')).toBe(true);
  expect(await holds({ jsonSchema: { dependentRequired: { total: ['currency'] } } }, '{"total": 1}')).toBe(
    false,
  );
});

test("a tool's and an agent's schemas are held to the same", () => {
  const schema = { type: 'object', requried: ['id'] };
  expect(() => spyTool('look', { input: schema })).toThrow('look.input.requried');
  expect(() => spyTool('look', { output: schema })).toThrow('look.output.requried');
  const model = scriptedModel({ replies: ['Hi.'] });
  expect(() => createAgent({ model, tools: ['calculator'], outputSchema: schema })).toThrow(
    'outputSchema.requried',
  );
});

test.each([
  ['input:\n      type: object\n      requried: [id]', 'ensayo.yaml:7: tools.look.input.requried'],
  ['simulation:\n      type: fixed\n      json: { total: .NaN }', 'ensayo.yaml:7: .NaN is not a number'],
  [
    'method: GET\nagents:\n  all:\n    type: flow\n    nodes:\n      - { name: one, tool: look, input: "{input.*.id}" }',
    'ensayo.yaml:10: agents.all.nodes[0].input',
  ],
])('a project file with %j is refused with the line', async (setting, message) => {
  const project = `tools:\n  look:\n    type: http\n    url: http://127.0.0.1:9\n    ${setting}\n`;
  expect(await folderWith({ 'ensayo.yaml': project }).ensayo(['tools'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
