/** Each agent and flow answers as a model in OpenAI's format. */

import type { SSEMessage } from 'hono/streaming';
import type { Completion, OpenAiModel } from '../../../definitions/api/completions.ts';
import type { LiveStep } from '../../../definitions/api/live.ts';
import { writeJson } from '../../../definitions/json.ts';
import { reason } from '../../../definitions/reason.ts';
import type { Entry } from '../../../platform/entries/entry.ts';
import { type BegunStep, beginCompletion } from '../../../platform/live/chat.ts';
import { errorOf } from '../../../platform/live/error-fields.ts';
import { Refusal } from '../../../platform/refusal.ts';
import { forOpenAi } from '../../problems.ts';
import { type RequestContext, type Route, route } from '../../route.ts';
import { agentNamedBy, completionRequest, conversationIn, readsAsSideRequest } from './completion-request.ts';
import { streamAnswer } from './stream-answer.ts';
import { eventStream, whileCallerWaits } from './waiting.ts';

const inSeconds = (milliseconds: number): number => Math.floor(milliseconds / 1000);

const asModel = ({ name, savedAt }: Entry): OpenAiModel => ({
  id: name,
  object: 'model',
  created: inSeconds(Date.parse(savedAt)),
  owned_by: 'ensayo',
});

const usageOf = ({ usage: { inputTokens, outputTokens } }: LiveStep): Completion['usage'] => ({
  prompt_tokens: inputTokens,
  completion_tokens: outputTokens,
  total_tokens: inputTokens + outputTokens,
});

const ensayoFields = ({ id, scripted }: LiveStep, isSideRequest: boolean): Pick<Completion, 'ensayo'> => ({
  ensayo: { stepId: id, scripted, ...(isSideRequest && { sideRequest: true }) },
});

/** A step with no answer is an error in this format. A client would take any note in its place for the answer. */
function requireAnswer(step: LiveStep): LiveStep {
  const { status, approvalId: id } = step;
  if (status === 'answered') return step;
  const address = `/api/v1/steps/${step.id}`;
  const error = errorOf(step);
  const awaiting = id
    ? reason('requests.awaitingApprovalAs', { error, id, address })
    : reason('requests.awaitingApproval', { error, address });
  const code = status === 'errored' ? 'model_unreachable' : 'no_answer';
  // A step that has not finished paused for approval. Its status may not say so, if it was approved at once.
  const refusal =
    step.finishedAt === undefined
      ? new Refusal(409, 'awaiting_approval', awaiting)
      : new Refusal(502, code, reason('requests.noAnswer', { error, address }));
  throw refusal.withHeaders({ location: address });
}

function streamCompletion(
  context: RequestContext,
  begun: BegunStep,
  head: object,
  { includesUsage, isSideRequest }: { includesUsage: boolean; isSideRequest: boolean },
): Response {
  const chunk = (fields: object): SSEMessage => ({
    data: writeJson({
      ...head,
      object: 'chat.completion.chunk',
      ...(includesUsage && { usage: null }),
      ...fields,
    }),
  });
  const choice = (delta: object, finish_reason: string | null = null): object => ({
    choices: [{ index: 0, delta, logprobs: null, finish_reason }],
  });
  return eventStream(
    context,
    async (send, signal) => {
      send(chunk(choice({ role: 'assistant', content: '' })));
      const step = requireAnswer(
        await streamAnswer(begun, signal, (content) => send(chunk(choice({ content })))),
      );
      send(chunk({ ...choice({}, 'stop'), ...ensayoFields(step, isSideRequest) }));
      if (includesUsage) send(chunk({ choices: [], usage: usageOf(step) }));
      send({ data: '[DONE]' });
    },
    (problem) => ({ data: writeJson(forOpenAi(problem)) }),
  );
}

export const completionRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/v1/models',
    summary: "List the agents and flows as models, in OpenAI's format",
    access: 'use',
    responds: { description: 'All of them.' },
    async handle({ platform, caller }) {
      const workspace = await platform.workspaces.current(caller.organisationId);
      return { object: 'list' as const, data: workspace.list('agents').map(asModel) };
    },
  }),
  route({
    method: 'GET',
    path: '/v1/models/{name}',
    summary: "Read one agent or flow as a model, in OpenAI's format",
    access: 'use',
    responds: { description: 'It.' },
    handle: async ({ platform, caller, params }) =>
      asModel((await platform.workspaces.current(caller.organisationId)).get('agents', params.name)),
  }),
  route({
    method: 'POST',
    path: '/v1/chat/completions',
    summary: "Ask an agent or a flow, in OpenAI's format",
    description:
      'A step that pauses for approval gets 409, and one with no answer 502. Location names the step. ' +
      'A side request, such as for a title, runs no tool: the header Ensayo-Task marks one, as does the model NAME:no-tools.',
    access: 'use',
    isLive: true,
    body: completionRequest,
    responds: { description: 'The answer.', types: ['application/json', 'text/event-stream'] },
    async handle({ caller, body, ...context }) {
      const { model, messages, stream, stream_options } = body;
      const { platform, http } = context;
      const conversation = conversationIn(messages);
      const agent = agentNamedBy(model, await platform.workspaces.current(caller.organisationId));
      const isSideRequest =
        agent !== model || Boolean(http.req.header('ensayo-task')) || readsAsSideRequest(conversation);
      // OpenAI's clients count their own tries in this header.
      const isRetry = Number(http.req.header('x-stainless-retry-count')) > 0;
      const begun = await beginCompletion(platform, caller, {
        ...conversation,
        agent,
        isSideRequest,
        isRetry,
      });
      // From here on, a retry could repeat a real call. A header that is set on `res` is sent with an error too.
      http.res.headers.set('x-should-retry', 'false');
      const head = { id: `chatcmpl-${begun.id}`, created: inSeconds(Date.now()), model };
      const includesUsage = stream_options?.include_usage === true;
      if (stream) return streamCompletion(context, begun, head, { includesUsage, isSideRequest });
      const step = requireAnswer(await whileCallerWaits(context, (signal) => begun.run(signal)));
      const message = { role: 'assistant' as const, content: step.output, refusal: null };
      const choices = [{ index: 0, message, logprobs: null, finish_reason: 'stop' }];
      return {
        ...head,
        object: 'chat.completion' as const,
        choices,
        usage: usageOf(step),
        ...ensayoFields(step, isSideRequest),
      };
    },
  }),
];
