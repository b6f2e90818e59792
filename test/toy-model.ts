/** A GGUF model of a few kilobytes with random weights: it runs on the real runtime, and knows nothing. */
const TYPES = { u32: 4, i32: 5, f32: 6, string: 8, array: 9 };
const ALIGNMENT = 32;
const WIDTH = 32;

const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const encoders = {
  u32: (value) => Buffer.from(Uint32Array.of(value).buffer),
  i32: (value) => Buffer.from(Int32Array.of(value).buffer),
  f32: (value) => Buffer.from(Float32Array.of(value).buffer),
  string: (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]),
};
const { u32, string } = encoders;
const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

function entry([key, type, value]) {
  if (!Array.isArray(value)) return [string(key), u32(TYPES[type]), encoders[type](value)];
  return [string(key), u32(TYPES.array), u32(TYPES[type]), u64(value.length), ...value.map(encoders[type])];
}

/** `likes` are further tokens. It writes the first of them that a grammar allows, whatever came before. */
export function toyModel(likes = []) {
  const bytes = Array.from(
    { length: 256 },
    (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
  );
  const tokens = ['<unk>', '<s>', '</s>', ...bytes, '▁', ...likes.map((text) => text.replaceAll(' ', '▁'))];
  const metadata = [
    ['general.architecture', 'string', 'llama'],
    ['llama.context_length', 'u32', 4096],
    ['llama.embedding_length', 'u32', WIDTH],
    ['llama.feed_forward_length', 'u32', WIDTH],
    ['llama.block_count', 'u32', 1],
    ['llama.attention.head_count', 'u32', 1],
    ['llama.attention.layer_norm_rms_epsilon', 'f32', 1e-5],
    ['tokenizer.ggml.model', 'string', 'llama'],
    ['tokenizer.ggml.tokens', 'string', tokens],
    ['tokenizer.ggml.scores', 'f32', tokens.map(() => 0)],
    ['tokenizer.ggml.token_type', 'i32', [2, 3, 3, ...bytes.map(() => 6), 1, ...likes.map(() => 1)]],
  ];
  const squares = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  const tensors = [
    ...['token_embd', 'output'].map((name) => [name, [WIDTH, tokens.length]]),
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => [name, [WIDTH]]),
    ...squares.map((name) => [`blk.0.${name}`, [WIDTH, WIDTH]]),
  ];

  let size = 0;
  const descriptions = tensors.flatMap(([name, shape]) => {
    const offset = size;
    size += shape.reduce((product, side) => product * side, 4);
    return [string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)];
  });
  const weights = Float32Array.from({ length: size / 4 }, (_, index) => (Math.sin(index * index) * 1000) % 1);
  if (likes.length > 0) favourLast(likes.length, weights, tokens.length);
  const header = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(metadata.length)];
  return Buffer.concat([
    padded(Buffer.concat([...header, ...metadata.flatMap(entry), ...descriptions])),
    Buffer.from(weights.buffer),
  ]);
}

/** Makes the first number of every embedding drown the rest, and has it speak for the last `count` tokens. */
function favourLast(count, weights, tokenCount) {
  const [output, norm] = [tokenCount * WIDTH, 2 * tokenCount * WIDTH];
  for (let token = 0; token < tokenCount; token++) {
    weights[token * WIDTH] = 1e4;
    weights[output + token * WIDTH] = token < tokenCount - count ? 0 : 10 * (tokenCount - token);
  }
  weights[norm] = 1;
}
