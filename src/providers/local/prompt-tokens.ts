/** Turns a conversation into the tokens of a prompt, in which only the chat template can write a control token. */

import type { LlamaModel, Token } from 'node-llama-cpp';
import type { ToolSpec } from '../../agent/model.ts';
import { readJson, writeJson } from '../../definitions/json.ts';
import { escapeForRegex } from '../../definitions/text.ts';
import type { Message } from '../../definitions/values.ts';
import type { ChatTemplate } from './chat-template.ts';

/** Put inside text that spells a control token, to mark where the prompt is tokenized in two. It is a Unicode noncharacter. */
const BREAK = '\uFDD0';

export type Tokenize = (messages: readonly Message[], tools: readonly ToolSpec[]) => Token[];

export function promptTokenizer(model: LlamaModel, template: ChatTemplate): Tokenize {
  const controlTokens = controlTokenPattern(model);
  const breakUp = (_key: string, value: unknown): unknown =>
    typeof value === 'string' && controlTokens
      ? value.replace(controlTokens, (text) => text.charAt(0) + BREAK + text.slice(1))
      : value;
  const harmless = <Value>(value: Value): Value => readJson(writeJson(value, 0, breakUp));
  // Some tokenizers put a space before a text. Here it goes before a line break, and both are dropped.
  const continuing = (text: string): Token[] =>
    model.tokenize(`\n${text}`, true).slice(model.tokenize('\n').length);

  return (messages, tools) => {
    const [first = '', ...rest] = template.write(harmless(messages), harmless(tools)).split(BREAK);
    const tokens = [...model.tokenize(first, true), ...rest.flatMap(continuing)];
    const { bos, shouldPrependBosToken } = model.tokens;
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  };
}

/** GGUF's number for the type of a token such as `<|im_end|>`. */
const CONTROL_TYPE = 3;

function controlTokenPattern(model: LlamaModel): RegExp | undefined {
  const { tokens = [], token_type: types = [] } = model.fileInfo.metadata.tokenizer.ggml;
  const texts = tokens.filter((text, token) => Number(types[token]) === CONTROL_TYPE && text.length > 1);
  const escaped = texts.map(escapeForRegex);
  return escaped.length > 0 ? new RegExp(escaped.join('|'), 'g') : undefined;
}
