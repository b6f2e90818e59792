/** Spares a model from reading again the start of a prompt that one of its sequences has read already. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { LlamaContextSequence, Token } from 'node-llama-cpp';

/** To gain fewer tokens than this, reading them is as quick as copying a sequence. */
const FEWEST_TOKENS_WORTH_COPYING = 24;

/** Gives one of the `idle` sequences, holding as much of the start of `prompt` as can be had and nothing else. */
export async function startFromCache(
  prompt: Token[],
  idle: readonly LlamaContextSequence[],
  all: readonly LlamaContextSequence[],
): Promise<LlamaContextSequence> {
  const shared = (sequence: LlamaContextSequence): number =>
    sequence.compareContextTokens(prompt).firstDifferentIndex;
  const closest = (sequences: readonly LlamaContextSequence[]): LlamaContextSequence =>
    sequences.reduce((best, sequence) => (shared(sequence) > shared(best) ? sequence : best));

  const target = closest(idle);
  const source = closest(all);
  if (shared(source) - shared(target) >= FEWEST_TOKENS_WORTH_COPYING) {
    // With no room for the copy, the prompt is read in full.
    await copy(source, target).catch(() => target.clearHistory());
  }
  await target.adaptStateToTokens(prompt, false);
  return target;
}

/** The runtime copies a sequence only by way of a file. */
async function copy(source: LlamaContextSequence, target: LlamaContextSequence): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'ensayo-prompt-'));
  try {
    const file = join(folder, 'sequence');
    await source.saveStateToFile(file);
    await target.loadStateFromFile(file, { acceptRisk: true });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
