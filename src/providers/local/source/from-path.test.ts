import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../../test/cli.ts';
import { modelCache } from '../../../../test/model-cache.ts';
import { TEMPLATE, toyCheckpoint } from '../../../../test/toy-checkpoint.ts';
import { toyModel } from '../../../../test/toy-model.ts';

const converting = { code: 0, stderr: expect.stringContaining('Converting') };
const ready = { code: 0, stderr: '' };

test('a folder is converted once, and again in place of that when it changes', async () => {
  const { prepare, load, stored, folder } = modelCache(toyCheckpoint());
  expect(await prepare('tuned')).toMatchObject(converting);
  expect(await prepare(`${join(folder, 'tuned')}/:Q8_0`)).toMatchObject(ready);
  writeFileSync(join(folder, 'tuned/chat_template.jinja'), `${TEMPLATE}Tuned again`);
  expect(await load('./tuned')).toEqual(['convert']);
  expect(stored().map((file) => readFileSync(file).includes('Tuned again'))).toEqual([true]);
});

test('ENSAYO_MODEL may name a folder', async () => {
  const { ensayo, folder } = folderWith({ 'tuned/config.json': '{}' });
  await ensayo(['init'], { env: { ENSAYO_MODEL: 'tuned:Q4_0' } });
  expect(readFileSync(join(folder, 'ensayo.yaml'), 'utf8')).toContain(join(folder, 'tuned:Q4_0'));
});

test('the GGUF file in a folder is run where it is', async () => {
  const { load, stored } = modelCache({ 'toy.gguf': toyModel(), 'mmproj-toy.gguf': 'an image encoder' });
  expect(await load('tuned')).toEqual([]);
  expect(stored()).toEqual([]);
});

test('a quantisation picks among the GGUF files in a folder', async () => {
  const { load } = modelCache({ 'toy-BF16.gguf': 'junk', 'toy-f16.gguf': toyModel() });
  expect(await load('tuned:F16')).toEqual([]);
  await expect(load('tuned')).rejects.toThrow('toy-BF16.gguf, toy-f16.gguf. Give the path of one.');
});

test.each([
  ['./untuned', 'does not exist'],
  ['tuned:Q4_K_M', 'Choose one of: Q8_0, Q4_0, F16'],
  ['./tuned/model.safetensors', 'Give the folder'],
])('%s gets a message that names the fix', async (model, message) => {
  await expect(modelCache(toyCheckpoint()).load(model)).rejects.toThrow(message);
});

test('a cache that cannot be written to is named', async () => {
  const { load, cache } = modelCache(toyCheckpoint());
  writeFileSync(cache, 'a file in the way');
  await expect(load('tuned')).rejects.toThrow(/could not be saved in .*models: .*ENSAYO_MODELS_DIR/);
});
