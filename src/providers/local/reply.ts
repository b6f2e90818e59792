/** One reply of a loaded model. */

import type { LlamaModel, SequenceEvaluateOptions, Token } from 'node-llama-cpp';
import type { ModelRequest, ReplyEnd, ReplyListener } from '../../agent/model.ts';
import { failure } from '../../definitions/failures.ts';
import { writeJson } from '../../definitions/json.ts';
import type { LocalDefinition } from '../../definitions/model.ts';
import { nameList } from '../../definitions/names.ts';
import { english, type Reason, reason } from '../../definitions/reason.ts';
import type { Usage } from '../../definitions/records.ts';
import { sumOfUsage } from '../../definitions/usage.ts';
import type { Message } from '../../definitions/values.ts';
import type { Generation } from './batch.ts';
import { replyGrammar } from './grammar.ts';
import { callsIn, endsAtArguments, findGuesses, type Piece } from './guesses.ts';
import type { LoadedModel } from './runtime.ts';
import { checkToolFit } from './tool-fit.ts';

const DEFAULT_MAX_TOKENS = 1024;

interface Job {
  loaded: LoadedModel;
  definition: LocalDefinition;
  request: ModelRequest;
  listener: ReplyListener;
}

interface DraftReply {
  text: string;
  cutOff: boolean;
  usage: Usage;
  pieces: Piece[];
}

/** Why a call is held back. */
interface Doubt {
  forPeople: Reason;
  forModel: Reason;
}

/** Says why a draft's calls must be held back, if they must, and what it cost to find that out. */
async function doubtAbout(
  { loaded, definition, request }: Job,
  { text, pieces }: DraftReply,
): Promise<{ doubt?: Doubt; usage: Usage }> {
  const { minConfidence } = definition;
  const calls = callsIn(text, request.tools);
  const toolsToCheck = minConfidence > 0 ? [...new Set(calls.map(({ tool }) => tool))] : [];
  const { noneFits, usage } = await checkToolFit(loaded, request, toolsToCheck);
  if (noneFits) {
    const forPeople = reason('local.heldBackUnfit', { call: text.trimEnd() });
    return { doubt: { forPeople, forModel: reason('replies.noToolFits') }, usage };
  }
  const guesses = findGuesses(calls, pieces, request.conversation, minConfidence);
  if (guesses.length === 0) return { usage };
  const forPeople = reason('local.heldBackGuess', { names: nameList(guesses), call: text.trimEnd() });
  const forModel = reason('replies.guessed', { names: nameList(guesses.map((name) => `"${name}"`)) });
  return { doubt: { forPeople, forModel }, usage };
}

/** A doubtful call is never handed on. The model is asked once more, to answer in words. */
export async function writeReply(job: Job): Promise<ReplyEnd> {
  const { request, listener } = job;
  const first = await writeDraft(job, request.messages, false);
  const { doubt, usage: checkUsage } = await doubtAbout(job, first);
  const usage = sumOfUsage([first.usage, checkUsage]);
  if (!doubt) return { cutOff: first.cutOff, calls: [], usage };

  listener.restart();
  listener.reasoning(english(doubt.forPeople));
  const note: Message = { role: 'user', content: english(doubt.forModel) };
  const second = await writeDraft(job, [...request.messages, note], true);
  const again = await doubtAbout(job, second);
  const total = sumOfUsage([usage, second.usage, again.usage]);
  return {
    cutOff: second.cutOff,
    calls: [],
    usage: total,
    fault: again.doubt?.forModel,
    reasoningData: doubt.forPeople,
  };
}

async function writeDraft(
  { loaded, definition, request, listener }: Job,
  messages: readonly Message[],
  beginsWithWords: boolean,
): Promise<DraftReply> {
  const { model, contextTokens, template, tokenize, generate } = loaded;
  const { protocol, tools, signal } = request;
  const prompt = tokenize(messages, protocol === 'native' ? tools : []);
  // The runtime would drop the start of the conversation rather than overflow, and say nothing.
  const room = contextTokens - prompt.length - 2;
  if (room < 1) throw failure('local.promptTooLong', { tokens: prompt.length, limit: contextTokens });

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
  const key = hasOneReply ? writeJson([prompt, protocol, tools, outputSchema, strictFormat]) : undefined;
  await generate(generation, key);
  signal?.throwIfAborted();
  return {
    text: pieces.map(({ text }) => text).join(''),
    pieces,
    cutOff: wantsMore && pieces.length >= maxTokens,
    usage: { inputTokens: prompt.length, outputTokens: pieces.length },
  };
}

/** Enough to rule a token out, unless the grammar allows no other. */
const STRONGLY_AGAINST = { logit: -30 };
/** A vocabulary writes a leading space as one of these marks. */
const BEGINS_A_TAG = /^[▁Ġ]?</;

/** How each token of a reply is chosen. */
async function samplingFor(
  { runtime, model, template }: LoadedModel,
  { temperature, grammar: wantsGrammar, startsInReasoning }: LocalDefinition,
  request: ModelRequest,
): Promise<SequenceEvaluateOptions> {
  // The grammar knows neither where reasoning that is already open ends, nor a form of call that is the model's own.
  const isInReasoning = startsInReasoning || template.opensReasoning;
  const isKnown = !isInReasoning && (request.protocol === 'xml' || template.usesToolCallTags);
  if (!wantsGrammar || !isKnown) return { temperature };
  const grammar = await model.llama.createGrammar({ grammar: replyGrammar(request) });
  return { temperature, grammarEvaluationState: new runtime.LlamaGrammarEvaluationState({ model, grammar }) };
}

/** Makes a reply begin with a word, and not with a tag. */
function beginningWithWords(
  { runtime, model }: LoadedModel,
  isFirstToken: () => boolean,
): SequenceEvaluateOptions {
  const againstTags = runtime.TokenBias.for(model).set(tagTokensOf(model), STRONGLY_AGAINST);
  const none = runtime.TokenBias.for(model);
  return { tokenBias: () => (isFirstToken() ? againstTags : none) };
}

function tagTokensOf({ fileInfo }: LlamaModel): Token[] {
  const { tokens = [] } = fileInfo.metadata.tokenizer.ggml;
  return tokens.flatMap((text, token) => (BEGINS_A_TAG.test(text) ? (token as Token) : []));
}

/** No character takes more tokens than it has bytes. */
const MOST_TOKENS_OF_A_CHARACTER = 4;

/** Gives the text of each token of a reply in turn. A token that ends inside a character waits for the rest. */
function replyDecoder(model: LlamaModel): (token: Token) => string {
  let previous: Token[] = [];
  let pending: Token[] = [];
  return (token) => {
    pending.push(token);
    // Control tokens are kept: some models write their calls with them.
    const text = model.detokenize(pending, true, previous);
    if (text.endsWith('\uFFFD') && pending.length < 4 * MOST_TOKENS_OF_A_CHARACTER) return '';
    previous = pending;
    pending = [];
    return text;
  };
}
