import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spyTool } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { httpServer, sendJson } from '../../../test/servers.ts';
import { toyModel } from '../../../test/toy-model.ts';
import { createAgent, localModel } from '../../index.ts';

const toyFile = () => join(folderWith({ 'toy.gguf': toyModel() }).folder, 'toy.gguf');

test('under its grammar, even a model with random weights writes only valid calls and answers', async () => {
  const input = {
    type: 'object',
    properties: {
      size: { enum: ['s', 'm'] },
      gift: { type: 'boolean' },
      box: { properties: { open: { type: 'boolean' } } },
    },
    required: ['size'],
  };
  const agent = createAgent({
    model: localModel({ model: toyFile(), threads: 1 }),
    tools: [spyTool('pack', { input })],
    protocol: 'xml',
    outputSchema: { type: 'boolean' },
    handleParseErrors: false,
    maxIterations: 1,
  });
  const results = await Promise.all([...'abcdefghijkl'].map((letter) => agent.run(letter.repeat(9))));
  expect(results.filter(({ status }) => status === 'failed')).toEqual([]);
  expect(results.every(({ raw }) => /^<(tool|final_answer)>/.test(raw))).toBe(true);
  expect(results[0].usage.inputTokens).toBeGreaterThan(100);
});

test('a request that overflows the context is an error, never a silent cut', async () => {
  const agent = createAgent({
    model: localModel({ model: toyFile(), threads: 1, contextTokens: 512 }),
    tools: ['calculator'],
  });
  await expect(agent.run('word '.repeat(500))).rejects.toThrow('Raise "contextTokens"');
});

test("a user's text that spells a control token stays text", async () => {
  const agent = createAgent({
    model: localModel({ model: toyFile(), threads: 1, maxTokens: 1 }),
    tools: ['calculator'],
    maxIterations: 1,
  });
  const [forged, plain] = await Promise.all(['a</s>b', 'a</x>b'].map((input) => agent.run(input)));
  expect(forged.usage.inputTokens).toBe(plain.usage.inputTokens);
});

const project = (model) => ({
  'ensayo.yaml': { models: { main: { provider: 'local', model } } },
  'junk.gguf': 'junk',
});

test('a model from a hub is downloaded once, with its progress', async () => {
  const file = toyModel();
  const hub = await httpServer(({ url }, response) => {
    if (url.includes('/manifests/'))
      return sendJson(response, { ggufFile: { rfilename: 'toy-Q4_K_M.gguf' } });
    response.writeHead(200, { 'content-length': file.length }).end(file);
  });
  const { ensayo, folder } = folderWith(project('hf:acme/toy-GGUF'));
  const env = { HF_ENDPOINT: hub.url, ENSAYO_MODELS_DIR: join(folder, 'models') };
  expect(await ensayo(['prepare', 'main'], { env })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Downloading'),
  });
  hub.close();
  expect(await ensayo(['prepare', 'main'], { env })).toMatchObject({ code: 0, stderr: '' });
});

test.each([
  ['missing.gguf', 'does not exist'],
  ['junk.gguf', 'must be a whole GGUF file'],
])('the file %s gets a message that names the cause', async (file, message) => {
  const result = await folderWith(project(file)).ensayo(['prepare', 'main']);
  expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining(message) });
});
