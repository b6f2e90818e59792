/** OpenAI's Responses API. */

import { writeJson } from '../../src/definitions/json.ts';
import { chatCompletions } from './chat-completions.ts';
import { event, pieces, SIGNATURE } from './events.ts';

function itemsOf({ thinking, text, calls }) {
  const summary = [{ type: 'summary_text', text: thinking }];
  const content = [{ type: 'output_text', text, annotations: [] }];
  return [
    thinking && { type: 'reasoning', id: `rs_${SIGNATURE}`, summary, encrypted_content: 'ZW5jcnlwdGVk' },
    text && { type: 'message', id: 'msg_1', role: 'assistant', content },
    ...calls.map(({ id, name, input }) => ({
      type: 'function_call',
      id: `fc_${id}`,
      call_id: id,
      name,
      arguments: writeJson(input),
      status: 'completed',
    })),
  ].filter(Boolean);
}

const ending = ({ cutOff, counts }) => ({
  incomplete_details: cutOff ? { reason: 'max_output_tokens' } : null,
  usage: { input_tokens: 10, output_tokens: 5, ...counts },
});

function itemEvents(item, output_index) {
  const at = { item_id: item.id, output_index };
  return [
    event('response.output_item.added', { output_index, item }),
    ...pieces(item.summary?.[0].text).map((delta) =>
      event('response.reasoning_summary_text.delta', { ...at, summary_index: 0, delta }),
    ),
    ...pieces(item.content?.[0].text).map((delta) => event('response.output_text.delta', { ...at, delta })),
    event('response.output_item.done', { output_index, item }),
  ];
}

function faultIn(input, settings) {
  const needsStore = ({ type, encrypted_content }) =>
    type === 'item_reference' || (type === 'reasoning' && !encrypted_content);
  if (settings.store === false && input.some(needsStore))
    return 'Item not found. Items are not persisted when `store` is set to false.';
  if ('reasoning_effort' in settings)
    return "Unsupported parameter: 'reasoning_effort'. In the Responses API, this parameter has moved to 'reasoning.effort'.";
  const ids = (wanted) => input.filter(({ type }) => type === wanted).map(({ call_id }) => call_id);
  const isUnanswered = ids('function_call').some((id) => !ids('function_call_output').includes(id));
  return isUnanswered && 'No tool output found for function call.';
}

const RESPONSE = { id: 'resp_1', created_at: 1, model: 'test' };

export const responses = {
  ...chatCompletions,
  path: /^\/v1\/responses/,
  filterReason: ['max_output_tokens', 'content_filter'],
  alwaysCounts: true,
  read: ({ model, input, tools = [], stream = false, ...settings }) => ({
    stream,
    settings,
    tools: tools.map(({ name }) => name),
    lastRole: input.at(-1).role,
    fault: faultIn(input, settings),
  }),
  errorEvent(status, message) {
    const { error } = chatCompletions.error(status, message);
    return event('error', { sequence_number: 9, error: { ...error, code: error.type } });
  },
  whole: (reply) => ({ ...RESPONSE, output: itemsOf(reply), ...ending(reply) }),
  opening: (reply) => [
    event('response.created', { response: RESPONSE }),
    ...itemsOf(reply).flatMap(itemEvents),
  ],
  closing: (reply) => [
    event(`response.${reply.cutOff ? 'incomplete' : 'completed'}`, { response: ending(reply) }),
  ],
};
