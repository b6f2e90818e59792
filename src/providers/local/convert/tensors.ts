/** Which tensors a GGUF file gets, from which of the publisher's, and how each is stored. */
import { type Architecture, ropeDivisors } from './architecture.ts';
import { ENCODINGS, type Encoding } from './encodings.ts';
import type { TensorInfo } from './gguf-header.ts';
import { damaged, unsupported } from './problem.ts';
import type { Quantisation } from './quantisation.ts';
import { readValues, type StoredTensor } from './safetensors.ts';

export interface PlannedTensor extends TensorInfo {
  /** Whole rows, a few at a time. */
  values(): AsyncIterable<Float32Array> | Iterable<Float32Array>;
}

/** A part of the network, which has a weight and may have a bias. */
interface Part {
  from: string;
  to: string;
  shape: number[];
  rotated?: boolean;
}

/** Small enough to stay in the processor's cache. */
const PIECE_VALUES = 2 ** 18;

function partsOf({ family, config, keyValueHeads, headSize }: Architecture): Part[] {
  const { hidden_size: width, intermediate_size: inner } = config;
  const queries = config.num_attention_heads * headSize;
  const keys = keyValueHeads * headSize;
  const layer: Part[] = [
    { from: 'input_layernorm', to: 'attn_norm', shape: [width] },
    { from: 'self_attn.q_proj', to: 'attn_q', shape: [queries, width], rotated: true },
    { from: 'self_attn.k_proj', to: 'attn_k', shape: [keys, width], rotated: true },
    { from: 'self_attn.v_proj', to: 'attn_v', shape: [keys, width] },
    { from: 'self_attn.o_proj', to: 'attn_output', shape: [width, queries] },
    { from: 'post_attention_layernorm', to: 'ffn_norm', shape: [width] },
    { from: 'mlp.gate_proj', to: 'ffn_gate', shape: [inner, width] },
    { from: 'mlp.up_proj', to: 'ffn_up', shape: [inner, width] },
    { from: 'mlp.down_proj', to: 'ffn_down', shape: [width, inner] },
  ];
  if (family.name === 'qwen3')
    layer.push(
      { from: 'self_attn.q_norm', to: 'attn_q_norm', shape: [headSize] },
      { from: 'self_attn.k_norm', to: 'attn_k_norm', shape: [headSize] },
    );
  const layers = Array.from({ length: config.num_hidden_layers }, (_, index) =>
    layer.map((part) => ({
      ...part,
      from: `model.layers.${index}.${part.from}`,
      to: `blk.${index}.${part.to}`,
    })),
  );
  return [
    { from: 'model.embed_tokens', to: 'token_embd', shape: [config.vocab_size, width] },
    ...layers.flat(),
    { from: 'model.norm', to: 'output_norm', shape: [width] },
    { from: 'lm_head', to: 'output', shape: [config.vocab_size, width] },
  ];
}

function encodingOf([, columns]: number[], quantisation: Quantisation, choosesTokens: boolean): Encoding {
  if (columns === undefined) return ENCODINGS.F32;
  // Errors in the matrix that scores the next token cost the most.
  const encoding = ENCODINGS[choosesTokens && quantisation === 'Q4_0' ? 'Q8_0' : quantisation];
  return columns % encoding.blockValues === 0 ? encoding : ENCODINGS.F16;
}

/** A head at a time, with the rows of its two halves taking turns. */
async function* interleavedHeads(tensor: StoredTensor, headSize: number): AsyncGenerator<Float32Array> {
  const columns = tensor.shape[1] ?? 1;
  const interleaved = new Float32Array(headSize * columns);
  for await (const head of readValues(tensor, interleaved.length)) {
    for (let row = 0; row < headSize; row++) {
      const from = (row >> 1) + (row % 2) * (headSize / 2);
      interleaved.set(head.subarray(from * columns, (from + 1) * columns), row * columns);
    }
    yield interleaved;
  }
}

function rows(tensor: StoredTensor): AsyncGenerator<Float32Array> {
  const columns = tensor.shape[1] ?? 1;
  return readValues(tensor, Math.ceil(PIECE_VALUES / columns) * columns);
}

/** Throws unless `stored` are exactly the tensors that the architecture calls for. It reads none of them yet. */
export function planTensors(
  architecture: Architecture,
  stored: StoredTensor[],
  quantisation: Quantisation,
): PlannedTensor[] {
  const { family, config, headSize, rope } = architecture;
  const unused = new Map(stored.map((tensor) => [tensor.name, tensor]));
  const tied = config.tie_word_embeddings !== false && !unused.has('lm_head.weight');
  const planned: PlannedTensor[] = [];

  function add(part: Part, suffix: string, shape: number[]): void {
    const from = `${part.from}.${suffix}`;
    const tensor = unused.get(from);
    if (!tensor) throw damaged('local.lacksTensor', { tensor: from });
    const [found, wanted] = [String(tensor.shape), String(shape)];
    if (found !== wanted) throw damaged('local.tensorShape', { tensor: from, found, wanted });
    unused.delete(from);
    planned.push({
      name: `${part.to}.${suffix}`,
      shape,
      encoding: encodingOf(shape, quantisation, part.to === (tied ? 'token_embd' : 'output')),
      values: () =>
        part.rotated && family.interleavesHeads ? interleavedHeads(tensor, headSize) : rows(tensor),
    });
  }

  for (const part of partsOf(architecture)) {
    if (tied && part.to === 'output') continue;
    add(part, 'weight', part.shape);
    if (unused.has(`${part.from}.bias`)) add(part, 'bias', part.shape.slice(0, 1));
  }
  // Older checkpoints store the frequencies of rotation, which follow from config.json.
  const unknown = [...unused.keys()].find((name) => !name.endsWith('.rotary_emb.inv_freq'));
  if (unknown) throw unsupported('local.unknownTensor', { tensor: unknown, family: family.name });
  if (rope.scaling === 'llama3') {
    const values = () => [ropeDivisors(architecture)];
    planned.push({ name: 'rope_freqs.weight', shape: [headSize / 2], encoding: ENCODINGS.F32, values });
  }
  return planned;
}
