/** OpenAI's chat-completions format. */

import { writeJson } from '../../src/definitions/json.ts';
import { data, pieces, SIGNATURE } from './events.ts';

const extra_content = { google: { thought_signature: SIGNATURE } };
const finish = ({ cutOff, calls }) => (cutOff ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop');
const usageOf = ({ usage, counts }) => usage && { prompt_tokens: 10, completion_tokens: 5, ...counts };
const delta = (delta, finish_reason = null) => data({ choices: [{ index: 0, delta, finish_reason }] });

const callsOf = ({ calls, thinking }) =>
  calls.map(({ id, name, input }, index) => ({
    index,
    id,
    type: 'function',
    function: { name, arguments: writeJson(input) },
    ...(thinking && { extra_content }),
  }));

export const chatCompletions = {
  version: '/v1',
  filterReason: ['length', 'content_filter'],
  path: /^\/v1\/chat\/completions/,
  streamType: 'text/event-stream',
  keyOf: (headers) => headers.authorization?.replace('Bearer ', ''),
  read: ({ model, messages, tools = [], stream = false, stream_options, ...settings }) => ({
    stream,
    settings,
    tools: tools.map((tool) => tool.function.name),
    lastRole: messages.at(-1).role,
  }),
  error: (status, message) => ({
    error: {
      message,
      type: status < 500 ? 'invalid_request_error' : 'server_error',
      param: null,
      code: null,
    },
  }),
  errorEvent: (status, message) => data(chatCompletions.error(status, message)),
  whole(reply) {
    const message = { role: 'assistant', content: reply.text, reasoning_content: reply.thinking };
    const choice = {
      index: 0,
      message: { ...message, tool_calls: callsOf(reply) },
      finish_reason: finish(reply),
    };
    return { choices: [choice], usage: usageOf(reply) };
  },
  opening: (reply) => [
    delta({ role: 'assistant', content: '' }),
    ...pieces(reply.thinking).map((reasoning_content) => delta({ reasoning_content })),
    ...pieces(reply.text).map((content) => delta({ content })),
    ...callsOf(reply).flatMap(({ function: { name, arguments: args }, ...call }) => [
      delta({ tool_calls: [{ ...call, function: { name, arguments: '' } }] }),
      ...pieces(args).map((piece) =>
        delta({ tool_calls: [{ index: call.index, function: { arguments: piece } }] }),
      ),
    ]),
  ],
  closing: (reply) => [
    delta({}, finish(reply)),
    data({ choices: [], usage: usageOf(reply) }),
    'data: [DONE]\n\n',
  ],
};
