/** Real HTTP servers on loopback. Each closes when its test ends. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { writeJson } from '../src/definitions/json.ts';
import { openaiCompatible } from '../src/index.ts';

export const sendJson = (response, body, status = 200, headers = {}) =>
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(writeJson(body));

export async function httpServer(answer = (_request, response) => sendJson(response, { ok: true })) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: await text(incoming), number: requests.length };
    requests.push(request);
    await answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close, server };
}

/** The address of a server of our own that has stopped. */
export async function closedUrl() {
  const { url, close } = await httpServer();
  close();
  return url;
}

export const startStream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });
export const sendEvent = (response, data) => response.write(`data: ${writeJson(data)}\n\n`);
export const sendText = (response, content) => sendEvent(response, { choices: [{ delta: { content } }] });

export function endStream(response, finish = 'stop') {
  sendEvent(response, { choices: [{ delta: {}, finish_reason: finish }] });
  sendEvent(response, { choices: [], usage: { prompt_tokens: 10, completion_tokens: 5 } });
  response.end('data: [DONE]\n\n');
}

/** A reply that calls tools, or that answers, in whichever protocol the request uses. */
export const calls = (...pairs) => ({ pairs });
export const call = (tool, input) => calls([tool, input]);
export const answer = (text) => ({ answer: text });

function asMessage(reply, { tools, messages }) {
  if (typeof reply === 'string') return { content: reply };
  if (reply.answer !== undefined) {
    return { content: tools ? reply.answer : `<final_answer>${reply.answer}</final_answer>` };
  }
  if (!reply.pairs) return reply;
  if (!tools) {
    const written = (input) => (typeof input === 'string' ? input : writeJson(input));
    return {
      content: reply.pairs
        .map(([tool, input]) => `<tool>${tool}</tool><tool_input>${written(input)}</tool_input>`)
        .join('\n'),
    };
  }
  const tool_calls = reply.pairs.map(([name, input], index) => ({
    index,
    id: `id_${messages.length}_${index}`,
    function: { name, arguments: writeJson(typeof input === 'string' ? { input } : input) },
  }));
  return { content: '', tool_calls };
}

/**
 * A scripted model behind the chat-completions format. `script` is a list of replies, one for each request,
 * or a function of the request's body. A reply that is a function writes the response itself.
 */
export async function modelServer(script, settings = {}) {
  const bodies = [];
  const server = await httpServer(async (request, response) => {
    const body = JSON.parse(request.body);
    bodies.push(body);
    const reply = Array.isArray(script)
      ? script[Math.min(request.number, script.length - 1)]
      : await script(body);
    if (typeof reply === 'function') return reply(response, request);
    const { finish = 'stop', content = '', ...rest } = asMessage(reply, body);
    if (!body.stream)
      return sendJson(response, { choices: [{ message: { content, ...rest }, finish_reason: finish }] });
    startStream(response);
    for (const piece of content.match(/.{1,3}/gsu) ?? []) sendText(response, piece);
    sendEvent(response, { choices: [{ delta: rest }] });
    endStream(response, finish);
  });
  const baseUrl = `${server.url}/v1`;
  return { ...server, baseUrl, bodies, model: openaiCompatible({ baseUrl, model: 'test', ...settings }) };
}

export const lastMessage = (body) => body.messages.at(-1).content;
