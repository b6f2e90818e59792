/** Anthropic's Messages API. */

import { writeJson } from '../../src/definitions/json.ts';
import { event, pieces, SIGNATURE } from './events.ts';

const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};
const MESSAGE = { id: 'msg_1', type: 'message', role: 'assistant', model: 'test' };
const stopReason = ({ cutOff, calls }) =>
  cutOff ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';

const blocksOf = ({ thinking, signature = SIGNATURE, text, calls }) => [
  ...(thinking ? [{ type: 'thinking', thinking, signature }] : []),
  ...(thinking ? [{ type: 'redacted_thinking', data: 'aGlkZGVu' }] : []),
  ...(text ? [{ type: 'text', text }] : []),
  ...calls.map((call) => ({ type: 'tool_use', ...call })),
];

function blockEvents(block, index) {
  const empty = { thinking: { thinking: '', signature: '' }, text: { text: '' }, tool_use: { input: {} } };
  const deltas = [
    ...pieces(block.thinking).map((thinking) => ({ type: 'thinking_delta', thinking })),
    ...(block.signature ? [{ type: 'signature_delta', signature: block.signature }] : []),
    ...pieces(block.text).map((text) => ({ type: 'text_delta', text })),
    ...pieces(writeJson(block.input)).map((partial_json) => ({
      type: 'input_json_delta',
      partial_json,
    })),
  ];
  return [
    event('content_block_start', { index, content_block: { ...block, ...empty[block.type] } }),
    ...deltas.map((delta) => event('content_block_delta', { index, delta })),
    event('content_block_stop', { index }),
  ];
}

/** What Claude refuses in the schemas of tools, directly or behind a gateway. */
export function argumentFault(schemas) {
  const names = [];
  JSON.stringify(schemas, (key, value) => {
    if (key === 'properties') names.push(...Object.keys(value));
    return value;
  });
  return (
    names.some((name) => !/^[a-zA-Z0-9_.-]{1,64}$/.test(name)) &&
    "tools.0.custom.input_schema.properties: Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'"
  );
}

export const messages = {
  version: '/v1',
  path: /^\/v1\/messages/,
  streamType: 'text/event-stream',
  filterReason: ['max_tokens', 'refusal'],
  alwaysCounts: true,
  keyOf: (headers) => headers['x-api-key'],
  read: ({ model, system, messages, tools = [], stream = false, ...settings }) => ({
    stream,
    settings,
    tools: tools.map(({ name }) => name),
    lastRole: messages.at(-1).role,
    fault:
      argumentFault(tools) ||
      (messages.flatMap(({ content }) => content).some(({ text }) => text?.trim() === '') &&
        'text content blocks must contain non-whitespace text'),
  }),
  error: (status, message) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? 'api_error', message },
  }),
  errorEvent: (status, message) => event('error', messages.error(status, message)),
  whole: (reply) => ({
    ...MESSAGE,
    content: blocksOf(reply),
    stop_reason: stopReason(reply),
    usage: { input_tokens: 10, output_tokens: 5, ...reply.counts },
  }),
  opening: (reply) => [
    event('message_start', {
      message: { ...MESSAGE, content: [], usage: { input_tokens: 10, ...reply.counts, output_tokens: 1 } },
    }),
    ...blocksOf(reply).flatMap(blockEvents),
  ],
  closing: (reply) => [
    event('message_delta', {
      delta: { stop_reason: stopReason(reply) },
      usage: { output_tokens: 5, ...reply.counts },
    }),
    event('message_stop', {}),
  ],
};
