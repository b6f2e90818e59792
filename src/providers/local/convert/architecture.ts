/** What config.json says about a model's shape, and the same in GGUF's terms. */

import { z } from 'zod';
import { own } from '../../../definitions/json.ts';
import { reason } from '../../../definitions/reason.ts';
import { float32, type Metadata, string, uint32 } from './gguf-header.ts';
import { checked, type ReadFile, readJson } from './json-file.ts';
import { unsupported } from './problem.ts';

interface Family {
  /** What llama.cpp calls it. */
  name: string;
  /** Whether llama.cpp rotates a head's neighbouring values together, where transformers pairs its two halves. */
  interleavesHeads: boolean;
  ropeScalings: string[];
}

const LLAMA: Family = { name: 'llama', interleavesHeads: true, ropeScalings: ['linear', 'yarn', 'llama3'] };
const FAMILIES: Record<string, Family> = {
  LlamaForCausalLM: LLAMA,
  MistralForCausalLM: LLAMA,
  SmolLM3ForCausalLM: { name: 'smollm3', interleavesHeads: true, ropeScalings: ['linear', 'yarn'] },
  Qwen2ForCausalLM: { name: 'qwen2', interleavesHeads: false, ropeScalings: ['linear', 'yarn'] },
  Qwen3ForCausalLM: { name: 'qwen3', interleavesHeads: false, ropeScalings: ['linear', 'yarn'] },
};

const size = z.int().positive();
export const tokenIds = z
  .union([z.int(), z.array(z.int())])
  .nullish()
  .transform((ids) => [ids ?? []].flat());

const kindSchema = z.looseObject({
  architectures: z.array(z.string()).nullish(),
  model_type: z.string().optional(),
  quantization_config: z.object({ quant_method: z.string().optional() }).nullish(),
});

const ropeSchema = z.object({
  rope_type: z.string().optional(),
  type: z.string().optional(),
  rope_theta: z.number().optional(),
  factor: z.number().default(1),
  original_max_position_embeddings: size.optional(),
  low_freq_factor: z.number().default(1),
  high_freq_factor: z.number().default(4),
});

const configSchema = z.object({
  vocab_size: size.max(10_000_000),
  hidden_size: size,
  intermediate_size: size,
  num_hidden_layers: size.max(512),
  num_attention_heads: size,
  num_key_value_heads: size.nullish(),
  head_dim: size.max(65_536).nullish(),
  max_position_embeddings: size,
  rms_norm_eps: z.number().default(1e-6),
  hidden_act: z.string().default('silu'),
  tie_word_embeddings: z.boolean().optional(),
  no_rope_layers: z.array(z.number()).nullish(),
  rope_theta: z.number().default(10_000),
  // Version 5 of transformers renamed the first of these to the second, and moved rope_theta into it.
  rope_scaling: ropeSchema.nullish(),
  rope_parameters: ropeSchema.nullish(),
  bos_token_id: tokenIds,
  eos_token_id: tokenIds,
});

export interface Architecture {
  family: Family;
  config: z.output<typeof configSchema>;
  keyValueHeads: number;
  headSize: number;
  rope: z.output<typeof ropeSchema> & { scaling: string; base: number };
}

export async function readArchitecture(read: ReadFile): Promise<Architecture> {
  const file = await readJson(read, 'config.json', kindSchema);
  const kind = file.architectures?.[0] ?? file.model_type;
  const family = own(FAMILIES, kind ?? '');
  const known = Object.keys(FAMILIES);
  if (!family) throw unsupported('local.architecture', { kind: kind ?? reason('local.unnamed'), known });
  if (file.quantization_config) {
    const method = file.quantization_config.quant_method ?? reason('local.hasQuantisationConfig');
    throw unsupported('local.quantised', { evidence: method });
  }
  const config = checked('config.json', configSchema, file);
  if (config.hidden_act !== 'silu') throw unsupported('local.activation', { activation: config.hidden_act });
  // llama.cpp has this pattern built in.
  if (config.no_rope_layers?.some((rotates, layer) => Boolean(rotates) !== (layer % 4 !== 3)))
    throw unsupported('local.ropeLayers');
  const rope = config.rope_scaling ?? config.rope_parameters ?? ropeSchema.parse({});
  const scaling = rope.rope_type ?? rope.type ?? 'default';
  if (scaling !== 'default' && !family.ropeScalings.includes(scaling))
    throw unsupported('local.ropeScaling', { scaling, known: family.ropeScalings });
  return {
    family,
    config,
    keyValueHeads: config.num_key_value_heads ?? config.num_attention_heads,
    headSize: config.head_dim ?? Math.floor(config.hidden_size / config.num_attention_heads),
    rope: {
      ...rope,
      scaling,
      base: rope.rope_theta ?? config.rope_parameters?.rope_theta ?? config.rope_theta,
    },
  };
}

export function architectureMetadata(architecture: Architecture): Metadata {
  const { family, config, keyValueHeads, headSize, rope } = architecture;
  const facts: Metadata = {
    vocab_size: uint32(config.vocab_size),
    block_count: uint32(config.num_hidden_layers),
    context_length: uint32(config.max_position_embeddings),
    embedding_length: uint32(config.hidden_size),
    feed_forward_length: uint32(config.intermediate_size),
    'attention.head_count': uint32(config.num_attention_heads),
    'attention.head_count_kv': uint32(keyValueHeads),
    'attention.key_length': uint32(headSize),
    'attention.value_length': uint32(headSize),
    'attention.layer_norm_rms_epsilon': float32(config.rms_norm_eps),
    'rope.dimension_count': uint32(headSize),
    'rope.freq_base': float32(rope.base),
  };
  if (rope.scaling === 'linear' || rope.scaling === 'yarn') {
    facts['rope.scaling.type'] = string(rope.scaling);
    facts['rope.scaling.factor'] = float32(rope.factor);
    if (rope.original_max_position_embeddings)
      facts['rope.scaling.original_context_length'] = uint32(rope.original_max_position_embeddings);
  }
  return {
    'general.architecture': string(family.name),
    ...Object.fromEntries(Object.entries(facts).map(([key, value]) => [`${family.name}.${key}`, value])),
  };
}

/**
 * Llama 3 reaches a longer context by slowing its slow rotations, leaving its fast ones alone, and blending
 * those between. GGUF keeps the divisor of each rotation as a tensor.
 */
export function ropeDivisors({ headSize, rope }: Architecture): Float32Array {
  const { base, factor, low_freq_factor: fewTurns, high_freq_factor: manyTurns } = rope;
  const trainedTokens = rope.original_max_position_embeddings ?? 8192;
  return Float32Array.from({ length: headSize / 2 }, (_, pair) => {
    const turns = trainedTokens / (2 * Math.PI * base ** ((2 * pair) / headSize));
    if (turns <= fewTurns) return factor;
    if (turns >= manyTurns) return 1;
    const kept = (turns - fewTurns) / (manyTurns - fewTurns);
    return 1 / (kept + (1 - kept) / factor);
  });
}
