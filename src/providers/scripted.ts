/** A model for tests: it gives replies that were written beforehand, and says so. */

import type { Model, ModelRequest } from '../agent/model.ts';
import { StreamParser } from '../agent/reply/cursor.ts';
import { readInput } from '../agent/reply/input.ts';
import { readXmlReply } from '../agent/reply/reader.ts';
import { NOT_STREAMED } from '../agent/reply/reading.ts';
import { ModelError } from '../definitions/errors.ts';
import { isObject, writeJson } from '../definitions/json.ts';
import type { ScriptedDefinition } from '../definitions/model.ts';
import { reason } from '../definitions/reason.ts';
import { quote } from '../definitions/text.ts';
import type { Message, NativeCall } from '../definitions/values.ts';
import { traitsOf } from './traits.ts';

export function scriptedModel(definition: ScriptedDefinition): Model {
  return {
    name: 'scripted',
    provider: 'scripted',
    scripted: true,
    ...traitsOf(definition),
    async reply(request, listener) {
      const text = nextReply(definition.replies, request.conversation);
      const calls = request.protocol === 'native' ? asNativeCalls(text, request) : [];
      if (calls.length === 0) listener.text(text);
      return { cutOff: false, calls, usage: undefined, providerData: { scripted: true } };
    },
  };
}

const isScripted = (message: Message): boolean =>
  message.role === 'assistant' && isObject(message.providerData) && message.providerData.scripted === true;

/**
 * The reply depends on the conversation alone, so conversations that run at once do not take each other's.
 * The latest user message that a `when` matches starts its script. After the last reply comes the first.
 */
function nextReply(entries: ScriptedDefinition['replies'], conversation: readonly Message[]): string {
  let replies = entries.filter((entry) => typeof entry === 'string');
  let given = 0;
  for (const message of conversation) {
    if (isScripted(message)) given++;
    if (message.role !== 'user') continue;
    const script = entries.find((entry) => typeof entry !== 'string' && message.content.includes(entry.when));
    if (typeof script === 'object') [replies, given] = [script.replies, 0];
  }
  const reply = replies[given % replies.length];
  if (reply !== undefined) return reply;
  throw new ModelError(reason('models.noScriptedReply', { input: quote(conversation.at(-1)?.content) }));
}

/** A script writes its calls in XML. They are converted, so that one script serves both protocols. */
function asNativeCalls(text: string, { tools, conversation }: ModelRequest): NativeCall[] {
  const parser = new StreamParser((cursor) =>
    readXmlReply(cursor, {
      tools: { names: [], has: () => false },
      strictFormat: false,
      startsInReasoning: false,
      marksReasoning: false,
      stream: NOT_STREAMED,
    }),
  );
  parser.write(text);
  const { meaning } = parser.end(false);
  return ('calls' in meaning ? meaning.calls : []).map(({ tool, input: written }, index) => {
    const schema = tools.find(({ name }) => name === tool)?.input;
    const read = readInput(written, schema);
    const input = 'fault' in read ? '?' : writeJson(schema ? read.input : read);
    return { id: `scripted_${conversation.length}_${index}`, tool, input };
  });
}
