/** A folder is converted by the library, and the runtime's own reader says what came of it. */
import { GgufFileType, getLlama, LlamaLogLevel } from 'node-llama-cpp';
import { expect, onTestFinished, test } from 'vitest';
import { modelCache } from '../../../../test/model-cache.ts';
import {
  byteLevelTokenizer,
  json,
  sentencePieceTokenizer,
  TEMPLATE,
  toyCheckpoint,
} from '../../../../test/toy-checkpoint.ts';

const llama = await getLlama({ build: 'never', gpu: false, maxThreads: 1, logLevel: LlamaLogLevel.disabled });

async function converted(files, suffix = '') {
  const { load, stored } = modelCache(files);
  expect(await load(`tuned${suffix}`)).toEqual(['convert']);
  const model = await llama.loadModel({ modelPath: stored()[0] });
  onTestFinished(() => model.dispose());
  return model;
}

/** The probability of each token after a fixed prompt. */
async function predictions(model) {
  const prompt = Array.from({ length: 60 }, (_, index) => (index * 37) % 256);
  const sequence = (await model.createContext({ contextSize: 256, threads: 1 })).getSequence();
  const generateNext = { probabilities: true, options: { temperature: 1, topK: 0, topP: 1 } };
  const results = await sequence.controlledEvaluate([
    ...prompt.slice(0, -1),
    [prompt.at(-1), { generateNext }],
  ]);
  return results.at(-1).next.probabilities;
}

const LLAMA_3 = {
  rope_type: 'llama3',
  factor: 8,
  low_freq_factor: 1,
  high_freq_factor: 4,
  original_max_position_embeddings: 64,
};
const YARN = { rope_type: 'yarn', rope_theta: 900, factor: 4, original_max_position_embeddings: 128 };

// The figures are the three likeliest tokens as transformers 5.27 computes them from the same files.
test.each([
  ['Llama', {}, { 252: 0.0287, 281: 0.0272, 14: 0.0219 }],
  ['Llama', { dtype: 'F16', sharded: true, rope_scaling: LLAMA_3 }, { 14: 0.0349, 252: 0.0251, 281: 0.0243 }],
  ['Mistral', { dtype: 'F32', head_dim: 32, intermediate_size: 80 }, { 183: 0.025, 42: 0.0228, 7: 0.0228 }],
  ['SmolLM3', { tie_word_embeddings: true }, { 75: 0.0174, 99: 0.0158, 203: 0.0156 }],
  ['Qwen2', { tie_word_embeddings: true }, { 55: 0.0285, 101: 0.0255, 98: 0.0203 }],
  ['Qwen3', { head_dim: 32, rope_parameters: YARN }, { 279: 0.0327, 101: 0.0318, 82: 0.0199 }],
])('%s predicts what it does in transformers (%#)', async (family, settings, expected) => {
  const predicted = await predictions(await converted(toyCheckpoint({ family, ...settings }), ':F16'));
  for (const [token, probability] of Object.entries(expected))
    expect(predicted.get(Number(token))).toBeCloseTo(probability, 3);
});

test.each([
  ['', false, GgufFileType.MOSTLY_Q8_0, 0.04, { token_embd: 8, output: 8, 'blk.0.attn_q': 8 }],
  [':q4_0', false, GgufFileType.MOSTLY_Q4_0, 0.25, { token_embd: 2, output: 8, 'blk.0.attn_q': 2 }],
  [':Q4_0', true, GgufFileType.MOSTLY_Q4_0, 0.25, { token_embd: 8, 'blk.0.attn_q': 2 }],
])('"tuned%s" stays close to the full weights (%#)', async (suffix, tied, fileType, mostMoved, types) => {
  // Rows of 80 values are no whole number of blocks, so they stay in F16.
  const files = toyCheckpoint({ tie_word_embeddings: tied, intermediate_size: 80 });
  const model = await converted(files, suffix);
  const [full, quantised] = [await predictions(await converted(files, ':F16')), await predictions(model)];
  const moved =
    [...full].reduce((sum, [token, share]) => sum + Math.abs(share - quantised.get(token)), 0) / 2;
  expect(moved).toBeLessThan(mostMoved);
  const { metadata, tensorInfo } = model.fileInfo;
  expect(metadata.general.file_type).toBe(fileType);
  const stored = Object.fromEntries(
    tensorInfo.map(({ name, ggmlType }) => [name.replace('.weight', ''), ggmlType]),
  );
  expect(stored).toMatchObject({ ...types, output_norm: 0, 'blk.0.ffn_down': 1 });
});

const split = (digits) => [
  {
    type: 'Split',
    pattern: {
      Regex: String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|${digits}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`,
    },
  },
  { type: 'ByteLevel', use_regex: false },
];

test.each([
  ['GPT-2', byteLevelTokenizer({ type: 'ByteLevel' }), [97, 256, 32, 258, 51, 258], false],
  [
    'SmolLM2',
    byteLevelTokenizer({ type: 'Digits', individual_digits: true }, { type: 'ByteLevel' }),
    [97, 256, 32, 49, 50, 51, 49, 50],
    false,
  ],
  ['Llama 3', byteLevelTokenizer(...split('\\p{N}{1,3}')), [97, 256, 32, 258, 51, 258], false],
  ['Qwen', byteLevelTokenizer(...split('\\p{N}')), [97, 256, 32, 49, 50, 51, 49, 50], false],
  ['SentencePiece', sentencePieceTokenizer(), [262, 260, 256, 49, 50, 51, 49, 50], true],
])('a tokenizer like that of %s keeps its splits and its merges', async (_, tokenizer, tokens, addsStart) => {
  const model = await converted({ ...toyCheckpoint(), 'tokenizer.json': tokenizer });
  expect(model.tokenize('abc 12312<end>', true)).toEqual([...tokens, 281]);
  expect(model.tokenize('<end>', false)).not.toContain(281);
  expect(model.tokens.shouldPrependBosToken).toBe(addsStart);
});

test('every end token ends a reply', async () => {
  const generation = json({ eos_token_id: [283, 282, 284] });
  const model = await converted({ ...toyCheckpoint(), 'generation_config.json': generation });
  expect([280, 281, 282, 283, 284, 285].filter((token) => model.isEogToken(token))).toEqual([
    281, 282, 283, 284,
  ]);
  expect([model.tokens.eos, model.tokens.eot]).toEqual([281, null]);
});

const OTHER = `${TEMPLATE}¡Otra!`;
const named = [
  { name: 'tool_use', template: TEMPLATE },
  { name: 'default', template: OTHER },
];

test.each([
  ['tokenizer_config.json', {}, TEMPLATE],
  ['chat_template.jinja', { 'chat_template.jinja': OTHER }, OTHER],
  ['a list', { 'tokenizer_config.json': json({ chat_template: named }) }, OTHER],
  ['a folder of several', { 'additional_chat_templates/tool_use.jinja': OTHER }, TEMPLATE],
])('the chat template comes from %s', async (_, files, template) => {
  const model = await converted({ ...toyCheckpoint(), ...files });
  expect(model.fileInfo.metadata.tokenizer.chat_template).toBe(template);
});

const whole = toyCheckpoint();
const withConfig = (settings) => ({ ...whole, 'config.json': toyCheckpoint(settings)['config.json'] });

test.each([
  ['its architecture is Gemma3ForCausalLM', toyCheckpoint({ family: 'Gemma3' })],
  ['already quantised (awq)', toyCheckpoint({ quantization_config: { quant_method: 'awq' } })],
  ['already quantised (model.embed_tokens.weight is I8', toyCheckpoint({ dtype: 'I8' })],
  ['is a LoRA adapter', { 'adapter_config.json': '{}', 'adapter_model.safetensors': '' }],
  ["PyTorch's .bin format", { 'config.json': '{}', 'pytorch_model.bin': '' }],
  ['holds no model', { 'notes.txt': '' }],
  ['its rope scaling is longrope', toyCheckpoint({ rope_scaling: { type: 'longrope' } })],
  [
    'a rule that is not known here (Whitespace)',
    { ...whole, 'tokenizer.json': byteLevelTokenizer({ type: 'Whitespace' }) },
  ],
  ['it has no tokenizer.json', { ...whole, 'tokenizer.json': undefined }],
  ['config.json is not JSON', { ...whole, 'config.json': '{' }],
  ['config.json has no usable "hidden_size"', withConfig({ hidden_size: 'wide' })],
  ['the vocab_size in config.json is 280', withConfig({ vocab_size: 280 })],
  ['where config.json calls for [128,64]', withConfig({ intermediate_size: 128 })],
  ['its weights lack model.layers.4.', withConfig({ num_hidden_layers: 5 })],
  ['its weights have model.layers.3.', withConfig({ num_hidden_layers: 3 })],
  [
    'it has no model-2.safetensors',
    { ...toyCheckpoint({ sharded: true }), 'model-2.safetensors': undefined },
  ],
  [
    'does not hold all of lm_head',
    { ...whole, 'model.safetensors': whole['model.safetensors'].subarray(0, -1) },
  ],
  ['git lfs pull', { ...whole, 'model.safetensors': 'version https://git-lfs.github.com/spec/v1\n' }],
])('a folder is refused with "%s"', async (message, files) => {
  const { load, stored } = modelCache(files);
  await expect(load('tuned')).rejects.toThrow(message);
  expect(stored()).toEqual([]);
});
