/** One reply of a loaded model. */
import type { ModelRequest, ReplyEnd, ReplyListener } from '../../agent/model.ts';
import { writeJson } from '../../definitions/json.ts';
import type { LocalDefinition } from '../../definitions/model.ts';
import type { Usage } from '../../definitions/records.ts';
import { listNames } from '../../definitions/text.ts';
import { addUsage } from '../../definitions/usage.ts';
import type { Message } from '../../definitions/values.ts';
import type { Generation } from './batch.ts';
import { endsAtArguments, findGuesses, type Piece } from './guesses.ts';
import { replyDecoder } from './reply-text.ts';
import type { LoadedModel } from './runtime.ts';
import { beginningWithWords, samplingFor } from './sampling.ts';
import { noneFits } from './tool-fit.ts';
import { callsIn, type WrittenCall } from './written-calls.ts';

const DEFAULT_MAX_TOKENS = 1024;

interface Job {
  loaded: LoadedModel;
  definition: LocalDefinition;
  request: ModelRequest;
  listener: ReplyListener;
}

interface Draft {
  text: string;
  cutOff: boolean;
  usage: Usage;
  calls: WrittenCall[];
  /** The required arguments that it made up. */
  guesses: string[];
}

/** Why a call is held back. */
interface Doubt {
  forPeople: string;
  forModel: string;
}

const notGiven = (names: string[]): string =>
  `The request does not give ${listNames(names.map((name) => `"${name}"`))}. Do not guess: call nothing, and say what you need.`;

async function doubtAbout({ loaded, definition, request }: Job, draft: Draft): Promise<Doubt | undefined> {
  const { calls, guesses, usage } = draft;
  const tools = [...new Set(calls.map(({ tool }) => tool))];
  if (definition.minConfidence > 0 && (await noneFits(loaded, request, tools, usage))) {
    return {
      forPeople: 'since the model is sure that its tool is not made for the request',
      forModel: 'None of your tools is made for that request. Call nothing, and answer in words.',
    };
  }
  if (guesses.length === 0) return undefined;
  return { forPeople: `whose ${listNames(guesses)} the model had guessed`, forModel: notGiven(guesses) };
}

/** A doubtful call is never handed on. The model is asked once more, to answer in words. */
export async function writeReply(job: Job): Promise<ReplyEnd> {
  const { request, listener } = job;
  const first = await writeDraft(job, request.messages, false);
  const doubt = await doubtAbout(job, first);
  if (!doubt) return { cutOff: first.cutOff, calls: [], usage: first.usage };

  listener.restart();
  listener.reasoning(`Ensayo held back this call, ${doubt.forPeople}: ${first.text}`);
  const note: Message = { role: 'user', content: doubt.forModel };
  const second = await writeDraft(job, [...request.messages, note], true);
  addUsage(second.usage, first.usage);
  const fault = (await doubtAbout(job, second))?.forModel;
  return { cutOff: second.cutOff, calls: [], usage: second.usage, ...(fault && { fault }) };
}

async function writeDraft(
  { loaded, definition, request, listener }: Job,
  messages: readonly Message[],
  beginsWithWords: boolean,
): Promise<Draft> {
  const { model, contextTokens, template, tokenize, generate } = loaded;
  const { protocol, tools, signal } = request;
  const prompt = tokenize(messages, protocol === 'native' ? tools : []);
  // The runtime would drop the start of the conversation rather than overflow, and say nothing.
  const room = contextTokens - prompt.length - 2;
  if (room < 1) {
    throw new Error(
      `the request has ${prompt.length} tokens, and its context holds ${contextTokens}. Raise "contextTokens".`,
    );
  }

  const maxTokens = Math.min(definition.maxTokens ?? DEFAULT_MAX_TOKENS, room);
  const decode = replyDecoder(model);
  const pieces: Piece[] = [];
  let wantsMore = true;
  let hasReachedArguments = false;
  if (template.opensReasoning && !definition.startsInReasoning) listener.text('<think>');
  const generation: Generation = {
    prompt,
    signal,
    sampling: {
      ...(await samplingFor(loaded, definition, request)),
      ...(beginsWithWords && beginningWithWords(loaded, () => pieces.length === 0)),
    },
    wantsChance: () => definition.minConfidence > 0 && hasReachedArguments,
    onToken(token, chance) {
      const text = decode(token);
      pieces.push({ text, chance });
      hasReachedArguments ||= endsAtArguments(pieces);
      wantsMore = text === '' || listener.text(text);
      return wantsMore && pieces.length < maxTokens;
    },
  };
  const hasOneReply = !definition.temperature && !beginsWithWords;
  const { outputSchema, strictFormat } = request;
  await generate(
    generation,
    hasOneReply ? writeJson([prompt, protocol, tools, outputSchema, strictFormat]) : undefined,
  );
  signal?.throwIfAborted();
  const text = pieces.map((piece) => piece.text).join('');
  const calls = callsIn(text, tools);
  return {
    text,
    calls,
    cutOff: wantsMore && pieces.length >= maxTokens,
    usage: { inputTokens: prompt.length, outputTokens: pieces.length },
    guesses: findGuesses(calls, pieces, request.conversation, definition.minConfidence),
  };
}
