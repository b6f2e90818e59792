/** Turns a model as transformers saves it into the bytes of a GGUF file, a few rows at a time. */
import { type Architecture, architectureMetadata, readArchitecture } from './architecture.ts';
import { chatMetadata } from './chat-metadata.ts';
import { encodedBytes } from './encodings.ts';
import { ggufHeader, type Metadata, padding, string, tensorBytes, uint32 } from './gguf-header.ts';
import { type ReadFile, readJson } from './json-file.ts';
import { FILE_TYPES, type Quantisation } from './quantisation.ts';
import type { StoredTensor } from './safetensors.ts';
import { type PlannedTensor, planTensors } from './tensors.ts';
import { tokenizerMetadata, tokenizerSchema } from './tokenizer.ts';

/** All of a model but its weights. */
export interface Description {
  architecture: Architecture;
  metadata: Metadata;
}

export interface Conversion {
  totalBytes: number;
  /** The file from start to end. Each piece must be used before the next is asked for. */
  pieces(): AsyncIterable<Uint8Array>;
}

/** Reads only a model's small files, and throws if they show that it cannot be converted. */
export async function describeModel(name: string, read: ReadFile): Promise<Description> {
  const architecture = await readArchitecture(read);
  const tokenizer = await readJson(read, 'tokenizer.json', tokenizerSchema);
  const metadata = {
    ...architectureMetadata(architecture),
    'general.name': string(name),
    ...tokenizerMetadata(tokenizer, architecture.config.vocab_size),
    ...(await chatMetadata(read, architecture, tokenizer)),
  };
  return { architecture, metadata };
}

async function* encoded(tensor: PlannedTensor): AsyncGenerator<Uint8Array> {
  let output = new Uint8Array();
  for await (const values of tensor.values()) {
    const bytes = encodedBytes(tensor.encoding, values.length);
    if (output.length !== bytes) output = new Uint8Array(bytes);
    tensor.encoding.encode(values, output);
    yield output;
  }
  yield padding(tensorBytes(tensor));
}

/** Throws if the tensors do not fit the description. Their files are not opened until `pieces` is read. */
export function planConversion(
  { architecture, metadata }: Description,
  stored: StoredTensor[],
  quantisation: Quantisation,
): Conversion {
  const tensors = planTensors(architecture, stored, quantisation);
  const storage = {
    'general.file_type': uint32(FILE_TYPES[quantisation]),
    'general.quantization_version': uint32(2),
  };
  const header = ggufHeader({ ...metadata, ...storage }, tensors);
  return {
    totalBytes: tensors
      .map(tensorBytes)
      .reduce((sum, bytes) => sum + bytes + padding(bytes).length, header.length),
    async *pieces() {
      yield header;
      for (const tensor of tensors) yield* encoded(tensor);
    },
  };
}
