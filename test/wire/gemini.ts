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

const last = (parts, { cutOff, usage, counts }) => ({
  candidates: [{ content: { role: 'model', parts }, finishReason: cutOff ? 'MAX_TOKENS' : 'STOP' }],
  usageMetadata: usage && { promptTokenCount: 10, candidatesTokenCount: 5, ...counts },
});

function faultIn(contents) {
  const having = (field, content) => content?.parts.filter((part) => part[field]).length ?? 0;
  const unanswered = (content, index) =>
    having('functionCall', content) !== having('functionResponse', contents[index + 1]);
  return contents.some(unanswered) && 'The number of function responses must equal that of the calls.';
}

/** What Gemini refuses in the schema of a function, at either of its endpoints. */
export function schemaFault(schema) {
  if (!schema) return undefined;
  const { type, items, required = [], properties = {}, anyOf = [] } = schema;
  if ([type].flat().includes('array') && !items) return 'parameters.items: missing field.';
  if (Array.isArray(items)) return 'Unknown name "items": Proto field is not repeating, cannot start list.';
  if (items && type !== 'array') return 'parameters.items: only allowed for ARRAY type.';
  if (required.some((name) => !(name in properties)))
    return 'parameters.required[0]: property is not defined';
  return [items, ...Object.values(properties), ...anyOf].map(schemaFault).find(Boolean);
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
    fault:
      faultIn(contents) ||
      tools?.[0].functionDeclarations.map(({ parameters }) => schemaFault(parameters)).find(Boolean),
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
