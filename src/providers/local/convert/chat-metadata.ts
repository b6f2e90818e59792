/** How a model's conversations are written: its chat templates, and the tokens that start and end them. */

import { z } from 'zod';
import { type Architecture, tokenIds } from './architecture.ts';
import { bool, type Metadata, string, strings, uint32 } from './gguf-header.ts';
import { type ReadFile, readJson } from './json-file.ts';
import { unsupported } from './problem.ts';
import { idOfToken, leadingToken, type Tokenizer } from './tokenizer.ts';

/**
 * GGUF has no list of end tokens, but llama.cpp ends a reply at the token under each of these keys. `eot` is left
 * for it to find by name, because that token is also written into prompts.
 */
const END_KEYS = ['eos', 'eom', 'fim_pad', 'fim_rep', 'fim_sep'];

const token = z
  .union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)])
  .nullish();

const settingsSchema = z.object({
  bos_token: token,
  eos_token: token,
  unk_token: token,
  pad_token: token,
  add_bos_token: z.boolean().nullish(),
  chat_template: z
    .union([z.string(), z.array(z.object({ name: z.string(), template: z.string() }))])
    .nullish(),
});
type Settings = z.output<typeof settingsSchema>;

const generationSchema = z.object({ eos_token_id: tokenIds });

async function templateMetadata(read: ReadFile, { chat_template: given }: Settings): Promise<Metadata> {
  const templates = new Map(Array.isArray(given) ? given.map(({ name, template }) => [name, template]) : []);
  const forTools = await read('additional_chat_templates/tool_use.jinja');
  if (forTools) templates.set('tool_use', forTools);
  const usual =
    (await read('chat_template.jinja')) ??
    (typeof given === 'string' ? given : (templates.get('default') ?? given?.[0]?.template));
  templates.delete('default');
  const metadata: Metadata = {};
  if (usual) metadata['tokenizer.chat_template'] = string(usual);
  if (templates.size > 0) metadata['tokenizer.chat_templates'] = strings([...templates.keys()]);
  for (const [name, template] of templates) metadata[`tokenizer.chat_template.${name}`] = string(template);
  return metadata;
}

export async function chatMetadata(
  read: ReadFile,
  { config }: Architecture,
  tokenizer: Tokenizer,
): Promise<Metadata> {
  const settings = await readJson(read, 'tokenizer_config.json', settingsSchema, '{}');
  const generation = await readJson(read, 'generation_config.json', generationSchema, '{}');
  const idOf = (text: string | null | undefined) => (text ? idOfToken(tokenizer, text) : undefined);
  const exists = (id: number | undefined): id is number =>
    id !== undefined && id >= 0 && id < config.vocab_size;
  const idValue = (id: number | undefined) => (exists(id) ? uint32(id) : undefined);

  const leading = leadingToken(tokenizer);
  const start = idOf(leading ?? settings.bos_token) ?? config.bos_token_id[0];
  const ends = [idOf(settings.eos_token), ...generation.eos_token_id, ...config.eos_token_id].filter(exists);
  const endTokens = [...new Set(ends)].map((id, index) => {
    if (!END_KEYS[index]) throw unsupported('local.endTokens', { limit: END_KEYS.length });
    return [`tokenizer.ggml.${END_KEYS[index]}_token_id`, uint32(id)];
  });
  return {
    'tokenizer.ggml.bos_token_id': idValue(start),
    ...Object.fromEntries(endTokens),
    'tokenizer.ggml.unknown_token_id': idValue(idOf(settings.unk_token)),
    'tokenizer.ggml.padding_token_id': idValue(idOf(settings.pad_token)),
    'tokenizer.ggml.add_bos_token': bool(
      exists(start) && (leading !== undefined || settings.add_bos_token === true),
    ),
    ...(await templateMetadata(read, settings)),
  };
}
