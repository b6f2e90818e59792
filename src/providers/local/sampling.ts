/** How each token of a reply is chosen. */
import type { LlamaModel, SequenceEvaluateOptions, Token } from 'node-llama-cpp';
import type { ModelRequest } from '../../agent/model.ts';
import type { LocalDefinition } from '../../definitions/model.ts';
import { replyGrammar } from './grammar.ts';
import type { LoadedModel } from './runtime.ts';

/** Enough to rule a token out, unless the grammar allows no other. */
const STRONGLY_AGAINST = { logit: -30 };
/** A vocabulary writes a leading space as one of these marks. */
const BEGINS_A_TAG = /^[▁Ġ]?</;

export async function samplingFor(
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

/** Has a reply begin with a word, and not with a tag. */
export function beginningWithWords(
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
