/** Writes a conversation as the model's own chat template does, and makes up for what that template has no place for. */
import { joinNeighbours } from '../../agent/join-neighbours.ts';
import { asFunction, type ToolSpec } from '../../agent/model.ts';
import { isObject, type Json, type JsonObject, writeJson } from '../../definitions/json.ts';
import { mask, unmaskText } from '../../definitions/masked-json.ts';
import type { Message, NativeCall } from '../../definitions/values.ts';
import { WHEN_TO_CALL } from '../../definitions/xml-prompt.ts';
import { argumentsOf } from '../remote/calls.ts';
import { AFTER_RESULTS, callsAsList, callsOneByOne, explainTools, resultAsText } from './tool-prompt.ts';

/** Fills the template with `messages` and `tools`, in the shapes that Transformers gives them. */
export type Render = (variables: { messages: JsonObject[]; tools?: Json[] }) => string;

export interface ChatTemplate {
  /** Whether the model is asked for calls as JSON in `<tool_call>`, and not in some form of its own. */
  readonly usesToolCallTags: boolean;
  /** Whether it ends its prompt inside `<think>`, even with thinking off. */
  readonly opensReasoning: boolean;
  /** `tools` are those for native calling. */
  write(messages: readonly Message[], tools: readonly ToolSpec[]): string;
}

/** For a model that has no template. */
export const CHAT_ML = `{% for message in messages %}<|im_start|>{{ message.role }}
{{ message.content }}<|im_end|>
{% endfor %}<|im_start|>assistant
{{ '' }}`;

/** Text by which to see whether a template shows something. */
const MARK = 'marked_thing';

/** A value as Python prints it, which is what a template's `string` filter gives there. The engine here has none for objects. */
function asPython(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(asPython).join(', ')}]`;
  if (isObject(value)) {
    const entries = Object.entries(value).map(([key, item]) => `${asPython(key)}: ${asPython(item)}`);
    return `{${entries.join(', ')}}`;
  }
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value !== 'string') return value === null ? 'None' : String(value);
  const quoted = writeJson(value);
  return value.includes("'") ? quoted : `'${quoted.slice(1, -1).replaceAll('\\"', '"')}'`;
}

const asToolCall = (call: NativeCall): JsonObject => ({
  id: call.id,
  type: 'function',
  function: { name: call.tool, arguments: argumentsOf(call) },
});

/** What a template can show, found by trying it. */
function abilitiesOf(render: Render) {
  function tryOut(messages: JsonObject[], tools?: Json[]): string {
    try {
      return render({ messages, tools });
    } catch {
      // Templates raise an error for what they do not take.
      return '';
    }
  }
  const question = { role: 'user', content: 'Hello.' };
  const tool = asFunction({ name: MARK, description: 'A tool.', input: undefined });
  const call = (name: string): JsonObject => asToolCall({ id: 'abcdef123', tool: name, input: '{}' });
  const exchange = (name: string, result: string): string =>
    tryOut([
      question,
      { role: 'assistant', content: '', tool_calls: [call(name), call(name)] },
      ...[1, 2].map(() => ({ role: 'tool', tool_call_id: 'abcdef123', name: 'other', content: result })),
    ]);
  const toolForms = [(each: Json): Json => each, asPython];
  const toolForm = toolForms.find((form) => tryOut([question], [form(tool)]).includes(MARK));
  const showsCalls = exchange(MARK, 'Done.').includes(MARK);
  const asksForTags = toolForm && /<tool_call>\s*\{/.test(tryOut([question], [toolForm(tool)]));
  return {
    toolForm,
    showsCalls,
    showsSystem: tryOut([{ role: 'system', content: MARK }, question]).includes(MARK),
    // A template that knows nothing of tools prints any role that it is given, though its model never saw one.
    showsResults: toolForm !== undefined && exchange('other', MARK).includes(MARK),
    opensReasoning: /<think>\s*$/.test(tryOut([question])),
    usesToolCallTags: !toolForm || asksForTags === true,
  };
}

/** With `saysWhenToCall`, a template that lists the tools also gets a line on when to call none. */
export function chatTemplate(render: Render, saysWhenToCall: boolean): ChatTemplate {
  const { toolForm, showsCalls, showsSystem, showsResults, ...traits } = abilitiesOf(render);

  function asTurn(message: Message, next: Message | undefined, toolNames: Map<string, string>): JsonObject {
    const { role, content } = message;
    if (role === 'system' && !showsSystem) return { role: 'user', content };
    if (role === 'tool') {
      const id = message.callId ?? '';
      const name = toolNames.get(id) ?? '';
      if (showsResults) return { role, content, tool_call_id: id, name };
      const result = resultAsText(name, content);
      return { role: 'user', content: next?.role === 'tool' ? result : `${result}\n\n${AFTER_RESULTS}` };
    }
    if (role !== 'assistant' || !message.calls?.length) return { role, content };
    for (const { id, tool } of message.calls) toolNames.set(id, tool);
    if (showsCalls) return { role, content, tool_calls: message.calls.map(asToolCall) };
    const calls = message.calls.map((call) => ({ name: call.tool, arguments: argumentsOf(call) }));
    const written = toolForm ? callsOneByOne(calls) : callsAsList(calls);
    return { role, content: content ? `${content}\n${written}` : written };
  }

  function explain(messages: readonly Message[], functions: Json[]): readonly Message[] {
    if (functions.length === 0) return messages;
    if (!toolForm) return withSystem(messages, explainTools(functions));
    return saysWhenToCall ? withSystem(messages, WHEN_TO_CALL) : messages;
  }

  return {
    ...traits,
    write(messages, tools) {
      const functions = tools.map(asFunction);
      const explained = explain(messages, functions);
      const toolNames = new Map<string, string>();
      const turns = explained.map((message, at) => asTurn(message, explained[at + 1], toolNames));
      const variables = {
        // Many templates refuse two user turns in a row.
        messages: joinNeighbours(turns, ['user'], '\n\n'),
        tools: toolForm && functions.length > 0 ? functions.map(toolForm) : undefined,
      };
      // The template engine takes no long number.
      return unmaskText(render(mask(variables)));
    },
  };
}

function withSystem(messages: readonly Message[], text: string): Message[] {
  const [first, ...rest] = messages;
  if (first?.role !== 'system') return [{ role: 'system', content: text }, ...messages];
  return [{ role: 'system', content: `${first.content}\n\n${text}` }, ...rest];
}
