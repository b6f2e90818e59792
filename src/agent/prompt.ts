/** Turns a conversation into the messages of a request. */

import type { Example } from '../definitions/agent.ts';
import { asText, writeJson } from '../definitions/json.ts';
import type { JsonSchema, Message } from '../definitions/values.ts';
import { toolsAsList } from './describe-tools.ts';
import { joinNeighbours } from './join-neighbours.ts';
import type { ToolSpec } from './model.ts';
import { type Protocol, protocols } from './protocol.ts';
import type { Template } from './template.ts';

export interface PromptSettings {
  protocol: Protocol;
  tools: readonly ToolSpec[];
  instructions: string;
  strictFormat: boolean;
  examples: readonly Example[];
  template: Template | undefined;
  outputSchema: JsonSchema | undefined;
}

/** `start` is the index in `conversation` of the current step's input. */
export type Prompt = (conversation: readonly Message[], start: number) => Message[];

export function createPrompt(settings: PromptSettings): Prompt {
  const { protocol, template, outputSchema } = settings;
  const exchanges = settings.examples.flatMap((example, index) => writeExample(example, index, settings));
  const notes = [
    outputSchema && `Your answer must be JSON that fits ${writeJson(outputSchema)}`,
    exchanges.length > 0 &&
      `The first ${exchanges.length} ${exchanges.length === 1 ? 'request' : 'requests'} below are only examples.`,
  ].filter(Boolean);
  const examples = exchanges.flat();
  if (template)
    return fromTemplate(template, settings, paragraphs(settings.instructions, ...notes), examples);

  const showsCalls = examples.some(({ role }) => role === 'tool');
  const system = paragraphs(
    settings.instructions,
    protocol.explain(settings.tools, { strictFormat: settings.strictFormat, showsCalls }),
    ...notes,
  );
  const opening = [...systemMessage(system), ...examples.map(protocol.render)];
  return (conversation) => joinTurns([...opening, ...conversation.map(protocol.render)]);
}

const paragraphs = (...parts: unknown[]): string => parts.filter(Boolean).join('\n\n');
const systemMessage = (content: string): Message[] => (content ? [{ role: 'system', content }] : []);

/** One exchange, or none if it uses a tool that is not on offer. */
function writeExample(
  { say, calls, answer }: Example,
  number: number,
  settings: PromptSettings,
): Message[][] {
  const messages: Message[] = [{ role: 'user', content: say }];
  for (const [index, call] of calls.entries()) {
    const tool = settings.tools.find(({ name }) => name === call.tool);
    if (!tool) return [];
    const reply = settings.protocol.writeCall(tool, call.input, `example_${number}_${index}`);
    messages.push(reply, { role: 'tool', content: asText(call.output), callId: reply.calls?.[0]?.id });
  }
  return [[...messages, { role: 'assistant', content: settings.protocol.writeAnswer(answer) }]];
}

/** Whatever the template has no place for is sent as messages around it. */
function fromTemplate(
  template: Template,
  { protocol, tools }: PromptSettings,
  instructions: string,
  examples: Message[],
): Prompt {
  const fixed = {
    instructions,
    // As LangChain lists them, since a template may have been written for it.
    tools: toolsAsList(tools, (name) => `${name}:`),
    tool_names: tools.map(({ name }) => name).join(', '),
  };
  const holdsHistory = template.uses('chat_history');
  const holdsInput = template.uses('input');
  // Native calls and their results cannot be written as text.
  const holdsScratchpad = template.uses('agent_scratchpad') && protocol === protocols.xml;
  const opening = template.uses('instructions') ? [] : systemMessage(instructions);

  return (conversation, start) => {
    const history = [...examples, ...conversation.slice(0, start)];
    const input = conversation.slice(start, start + 1);
    const scratchpad = conversation.slice(start + 1);
    const content = template.fill({
      ...fixed,
      chat_history: holdsHistory ? asTranscript(history) : '',
      input: asPlainText(input),
      agent_scratchpad: holdsScratchpad ? asPlainText(scratchpad) : '',
    });
    const before = holdsHistory ? [] : history.map(protocol.render);
    const question = holdsInput ? [] : input.map(protocol.render);
    const after = holdsScratchpad ? [] : scratchpad.map(protocol.render);
    const middle: Message[] =
      holdsHistory || holdsInput || holdsScratchpad
        ? [...before, ...orderAround({ role: 'user', content }, question, holdsScratchpad)]
        : [{ role: 'system', content }, ...before, ...question];
    return joinTurns([...opening, ...middle, ...after]);
  };
}

/** The input comes after the template's text, unless that text already holds the work done on it. */
const orderAround = (filled: Message, question: Message[], holdsScratchpad: boolean): Message[] =>
  holdsScratchpad ? [...question, filled] : [filled, ...question];

const asPlainText = (messages: Message[]): string =>
  messages.map((message) => protocols.xml.render(message).content).join('\n');

const SPEAKERS = { system: 'System: ', user: 'Human: ', assistant: 'AI: ', tool: '' };

const asTranscript = (messages: Message[]): string =>
  messages.map((message) => SPEAKERS[message.role] + asPlainText([message])).join('\n');

/** Many chat templates refuse two user messages, or two system messages, in a row. */
const joinTurns = (messages: Message[]): Message[] => joinNeighbours(messages, ['user', 'system'], '\n');
