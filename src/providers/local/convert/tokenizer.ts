/** A model's tokenizer.json in GGUF's terms. */

import { z } from 'zod';
import { own } from '../../../definitions/json.ts';
import { bool, float32s, int32s, type Metadata, string, strings } from './gguf-header.ts';
import { damaged, unsupported } from './problem.ts';

/** A step of a normalizer, a pre-tokenizer or a post-processor, or a sequence of them. */
const stepSchema = z.object({
  type: z.string(),
  pattern: z.object({ Regex: z.string().optional() }).optional(),
  use_regex: z.boolean().optional(),
  individual_digits: z.boolean().optional(),
  add_prefix_space: z.boolean().optional(),
  prepend_scheme: z.string().optional(),
  single: z.array(z.object({ SpecialToken: z.object({ id: z.string() }).optional() })).optional(),
  get normalizers() {
    return z.array(stepSchema).optional();
  },
  get pretokenizers() {
    return z.array(stepSchema).optional();
  },
  get processors() {
    return z.array(stepSchema).optional();
  },
});
type Step = z.output<typeof stepSchema>;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

export const tokenizerSchema = z.object({
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })).default([]),
  normalizer: stepSchema.nullish(),
  pre_tokenizer: stepSchema.nullish(),
  post_processor: stepSchema.nullish(),
  // The vocabulary and the merges are too long to copy, as a schema of their items would.
  model: z.object({
    type: z.string().default('BPE'),
    vocab: z.custom<Record<string, number>>(isObject),
    merges: z.custom<(string | [string, string])[]>(Array.isArray).default([]),
    byte_fallback: z.boolean().default(false),
    ignore_merges: z.boolean().default(false),
  }),
});
export type Tokenizer = z.output<typeof tokenizerSchema>;

const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4, unused: 5, byte: 6 };

const CONTRACTIONS = "(?i:'s|'t|'re|'ve|'m|'ll|'d)";
const LEAD = String.raw`[^\r\n\p{L}\p{N}]?`;
const SPACES = String.raw`\s*[\r\n]+|\s+(?!\S)|\s+`;
const UPPER = String.raw`[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`;
const LOWER = String.raw`[\p{Ll}\p{Lm}\p{Lo}\p{M}]`;
const wordsWith = (digits: string): string =>
  String.raw`${CONTRACTIONS}|${LEAD}\p{L}+|${digits}| ?[^\s\p{L}\p{N}]+[\r\n]*|${SPACES}`;
const CASED_WORDS = String.raw`${LEAD}${UPPER}*${LOWER}+|${LEAD}${UPPER}+${LOWER}*|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*|${SPACES}`;

/** llama.cpp has its ways of splitting text into words built in, and a GGUF file names one. */
const SPLITTERS: Record<string, string> = {
  ByteLevel: 'gpt-2',
  'each digit, ByteLevel': 'smollm',
  [wordsWith(String.raw`\p{N}{1,3}`)]: 'llama-bpe',
  [wordsWith(String.raw`\p{N}`)]: 'qwen2',
  [CASED_WORDS]: 'tekken',
};

function stepsOf(step: Step | null | undefined): Step[] {
  if (!step) return [];
  return (step.normalizers ?? step.pretokenizers ?? step.processors)?.flatMap(stepsOf) ?? [step];
}

function splitterOf({ pre_tokenizer, model }: Tokenizer): string {
  const rule = stepsOf(pre_tokenizer)
    .filter((step) => step.use_regex !== false)
    .map((step) => step.pattern?.Regex ?? (step.individual_digits ? 'each digit' : step.type))
    .join(', ');
  const splitter = own(SPLITTERS, rule);
  if (!splitter) throw unsupported('local.splitRule', { rule });
  // These two split alike, but only the first takes a word that is in the vocabulary without merging up to it.
  return splitter === 'llama-bpe' && !model.ignore_merges ? 'smaug-bpe' : splitter;
}

function byteLevelMetadata(tokenizer: Tokenizer): Metadata {
  const merges = tokenizer.model.merges.map((merge) =>
    Array.isArray(merge) ? merge.join(' ') : String(merge),
  );
  return {
    'tokenizer.ggml.model': string('gpt2'),
    'tokenizer.ggml.pre': string(splitterOf(tokenizer)),
    'tokenizer.ggml.merges': strings(merges),
  };
}

/** llama.cpp merges first the pair that makes the token with the best score, so scores follow the merges' order. */
function sentencePieceMetadata({ model, normalizer, pre_tokenizer }: Tokenizer, size: number): Metadata {
  const scores = new Float32Array(size).fill(-model.merges.length);
  model.merges.forEach((merge, rank) => {
    const id = own(model.vocab, Array.isArray(merge) ? merge.join('') : String(merge).replace(' ', ''));
    if (id !== undefined) scores[id] = Math.max(scores[id] as number, -rank);
  });
  const startsWithSpace = [...stepsOf(normalizer), ...stepsOf(pre_tokenizer)].some(
    (step) =>
      step.type === 'Prepend' ||
      (step.type === 'Metaspace' && step.prepend_scheme !== 'never' && step.add_prefix_space !== false),
  );
  return {
    'tokenizer.ggml.model': string('llama'),
    'tokenizer.ggml.pre': string('default'),
    'tokenizer.ggml.scores': float32s(scores),
    'tokenizer.ggml.add_space_prefix': bool(startsWithSpace),
  };
}

/** `size` is the number of rows in the model's embeddings, which may have some to spare. */
export function tokenizerMetadata(tokenizer: Tokenizer, size: number): Metadata {
  const { model } = tokenizer;
  if (model.type !== 'BPE') throw unsupported('local.tokenizerType', { type: String(model.type) });
  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`);
  const types = new Int32Array(size).fill(TOKEN_TYPES.unused);

  function put(id: number, text: string, type: number): void {
    if (tokens[id] === undefined) throw damaged('local.tokenNumber', { token: text, id, size });
    tokens[id] = text;
    types[id] = type;
  }

  const { byte, normal, control, userDefined } = TOKEN_TYPES;
  for (const [text, id] of Object.entries(model.vocab))
    put(id, text, model.byte_fallback && /^<0x[0-9A-F]{2}>$/.test(text) ? byte : normal);
  for (const { id, content, special } of tokenizer.added_tokens)
    put(id, content, special || /^<[|｜].*[|｜]>$/.test(content) ? control : userDefined);
  return {
    ...(model.byte_fallback ? sentencePieceMetadata(tokenizer, size) : byteLevelMetadata(tokenizer)),
    'tokenizer.ggml.tokens': strings(tokens),
    'tokenizer.ggml.token_type': int32s(types),
  };
}

export const idOfToken = ({ added_tokens, model }: Tokenizer, text: string): number | undefined =>
  added_tokens.find(({ content }) => content === text)?.id ?? own(model.vocab, text);

/** The token that the tokenizer puts before every text, if it has one. */
export const leadingToken = ({ post_processor }: Tokenizer): string | undefined =>
  stepsOf(post_processor).find((step) => step.single)?.single?.[0]?.SpecialToken?.id;
