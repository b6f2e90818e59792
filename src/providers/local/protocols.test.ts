import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { spyTool } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { toyModel } from '../../../test/toy-model.ts';
import { modes } from '../../../test/wire/providers.ts';
import { createAgent, localModel } from '../../index.ts';

/** No JSON string can hold a newline, so this is written only where a call can start. */
const NATIVE_CALL = '\n||call: ';
const XML_CALL = '<tool>pack</tool>';

function agentThatLikes(likes, tools, settings) {
  const file = join(folderWith({ 'toy.gguf': toyModel(likes) }).folder, 'toy.gguf');
  const model = localModel({ model: file, threads: 1, maxTokens: 200 });
  return createAgent({ model, tools, handleParseErrors: false, maxIterations: 1, ...settings });
}

describe.each(modes)('$protocol, disableStreaming: $disableStreaming', (mode) => {
  const likes = mode.protocol === 'xml' ? ['<observation>', XML_CALL] : [NATIVE_CALL];
  const input = { type: 'object', properties: { size: { const: 's' } }, required: ['size'] };

  test('makes a call, is shown its result, and counts its tokens', async () => {
    const pack = spyTool('pack', { input });
    const { usage } = await agentThatLikes(likes, [pack], { ...mode, maxIterations: 2 }).run('Go.');
    expect(pack.received).toEqual([{ size: 's' }, { size: 's' }]);
    expect(usage.estimated).toBeUndefined();
    expect(usage.outputTokens).toBeGreaterThan(10);
  });

  test('a reply that used every token is cut off', async () => {
    const agent = agentThatLikes(['la', '<final_answer>'], [spyTool('pack', { input })], mode);
    expect((await agent.run('Go.')).error).toContain('cut off');
  });
});

test.each(['xml', 'native'])('with %s, an abort stops the reply', async (protocol) => {
  const controller = new AbortController();
  const agent = agentThatLikes(['la', '<final_answer>'], ['calculator'], { protocol });
  const events = [];
  for await (const event of agent.stream('Go.', { signal: controller.signal })) {
    events.push(event);
    controller.abort();
  }
  expect([events[0].type, events.at(-1).result.status]).toEqual(['text', 'aborted']);
});

const object = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
/** It ends text at once, leaves out what it can, and else takes an object. */
const LIKES = [NATIVE_CALL, '"', 'null', '{}', '{'];
const ONE = { const: 1 };

test.each([
  ['no arguments', { type: 'object', properties: {} }, {}],
  ['any arguments', { type: 'object' }, {}],
  ['an optional argument', object({ a: ONE, b: { type: 'boolean' } }, ['a']), { a: 1 }],
  ['a required null', object({ a: { type: ['boolean', 'null'] } }), { a: null }],
  ['an optional argument inside another', object({ a: object({ b: ONE, c: ONE }, ['b']) }), { a: { b: 1 } }],
  ['$ref', { ...object({ a: { $ref: '#/definitions/one' } }), definitions: { one: ONE } }, { a: 1 }],
  ['a reference to itself', object({ a: ONE, next: { $ref: '#' } }, ['a']), { a: 1 }],
  ['anyOf', object({ a: { anyOf: [{ type: 'boolean' }, object({ b: ONE })] } }), { a: { b: 1 } }],
  ['allOf', { type: 'object', allOf: [object({ a: ONE }), object({ b: ONE })] }, { a: 1, b: 1 }],
  ['a format', object({ a: { type: 'string', format: 'uri-reference' } }), { a: '' }],
  ['text', undefined, ''],
])('native calling copes with a schema that has %s, and prints nothing', async (_what, input, expected) => {
  const warn = vi.spyOn(console, 'warn');
  const pack = spyTool('pack', { input });
  await agentThatLikes(LIKES, [pack], { protocol: 'native' }).run('Go.');
  expect(pack.received).toEqual([expected]);
  expect(warn).not.toHaveBeenCalled();
});
