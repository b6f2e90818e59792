/** Ollama's /api/chat, which streams JSON Lines. */

import { writeJson } from '../../src/definitions/json.ts';
import { pieces } from './events.ts';

const line = (value) => `${writeJson(value)}\n`;
const chunk = (message) => ({
  model: 'test',
  message: { role: 'assistant', content: '', ...message },
  done: false,
});
const callOf = ({ name, input }, index) => ({ function: { index, name, arguments: input } });

const last = (message, { cutOff, usage, counts }) => ({
  ...chunk(message),
  done: true,
  done_reason: cutOff ? 'length' : 'stop',
  ...(usage && { prompt_eval_count: 10, eval_count: 5, ...counts }),
});

export const ollamaChat = {
  version: '/api',
  path: /^\/api\/chat/,
  streamType: 'application/x-ndjson',
  keyOf: (headers) => headers.authorization?.replace('Bearer ', ''),
  read: ({ model, messages, tools = [], stream = true, options, ...settings }) => ({
    stream,
    settings: { ...options, ...settings },
    tools: tools.map((tool) => tool.function.name),
    lastRole: messages.at(-1).role,
    fault:
      messages.some(({ tool_calls = [] }) =>
        tool_calls.some((call) => typeof call.function.arguments !== 'object'),
      ) && 'cannot unmarshal string into the arguments of a call',
  }),
  error: (_status, error) => ({ error }),
  errorEvent: (_status, error) => line({ error }),
  whole: (reply) =>
    last({ content: reply.text, thinking: reply.thinking, tool_calls: reply.calls.map(callOf) }, reply),
  opening: ({ thinking, text, calls }) =>
    [
      ...pieces(thinking).map((thinking) => ({ thinking })),
      ...pieces(text).map((content) => ({ content })),
      ...calls.map((call, index) => ({ tool_calls: [callOf(call, index)] })),
    ].map((message) => line(chunk(message))),
  closing: (reply) => [line(last({}, reply))],
};
