/** The Gemini API's generateContent. */
import { data, pieces, SIGNATURE } from './events.ts';

const STATUSES = { 400: 'INVALID_ARGUMENT', 404: 'NOT_FOUND', 429: 'RESOURCE_EXHAUSTED' };

const partsOf = ({ thinking, text, calls }, split) => [
  ...split(thinking).map((text) => ({ text, thought: true })),
  ...split(text).map((text) => ({ text })),
  ...calls.map(({ name, input: args }, index) => ({
    functionCall: { name, args },
    ...(index === 0 && { thoughtSignature: SIGNATURE }),
  })),
];

const last = (parts, { cutOff, usage }) => ({
  candidates: [{ content: { role: 'model', parts }, finishReason: cutOff ? 'MAX_TOKENS' : 'STOP' }],
  usageMetadata: usage && { promptTokenCount: 10, candidatesTokenCount: 5 },
});

function faultIn(contents) {
  const having = (field, content) => content?.parts.filter((part) => part[field]).length ?? 0;
  const unanswered = (content, index) =>
    having('functionCall', content) !== having('functionResponse', contents[index + 1]);
  return contents.some(unanswered) && 'The number of function responses must equal that of the calls.';
}

export const generateContent = {
  version: '/v1beta',
  filterReason: ['MAX_TOKENS', 'SAFETY'],
  path: /^\/v1beta\/models\/[^/]+:(generateContent|streamGenerateContent\?alt=sse)/,
  streamType: 'text/event-stream',
  keyOf: (headers) => headers['x-goog-api-key'],
  read: ({ contents, systemInstruction, tools, generationConfig, ...settings }, url) => ({
    stream: url.includes(':stream'),
    settings: { ...generationConfig, ...settings },
    tools: tools?.[0].functionDeclarations.map(({ name }) => name) ?? [],
    lastRole: contents.at(-1).role.replace('model', 'assistant'),
    fault: faultIn(contents),
  }),
  error: (code, message, details) => ({
    error: { code, message, status: STATUSES[code] ?? 'UNAVAILABLE', details },
  }),
  errorEvent: (status, message) => data(generateContent.error(status, message)),
  whole: (reply) =>
    last(
      partsOf(reply, (text) => (text ? [text] : [])),
      reply,
    ),
  opening: (reply) =>
    partsOf(reply, pieces).map((part) =>
      data({ candidates: [{ content: { role: 'model', parts: [part] } }] }),
    ),
  closing: (reply) => [data(last([{ text: '' }], reply))],
};
