/** Each agent and flow answers as a model in OpenAI's format. */
import type { SSEMessage } from 'hono/streaming';
import * as z from 'zod';
import { writeJson } from '../../../definitions/json.ts';
import type { Entry } from '../../../platform/entries/entry.ts';
import { type BegunStep, beginCompletion } from '../../../platform/live/chat.ts';
import type { StepView } from '../../../platform/live/step-view.ts';
import { Refusal } from '../../../platform/refusal.ts';
import { forOpenAi } from '../../problems.ts';
import { type Route, route } from '../../route.ts';
import { completionRequest, conversationIn } from './completion-request.ts';
import { agentNamedBy, readsAsSideRequest } from './side-requests.ts';
import { streamAnswer } from './stream-answer.ts';
import { eventStream, type Waiting, whileCallerWaits } from './waiting.ts';

const modelShape = z.object({
  id: z.string(),
  object: z.literal('model'),
  created: z.int(),
  owned_by: z.string(),
});

const completionShape = z.object({
  id: z.string(),
  object: z.literal('chat.completion'),
  created: z.int(),
  model: z.string(),
  choices: z.array(
    z.looseObject({ message: z.looseObject({ role: z.literal('assistant'), content: z.string() }) }),
  ),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number(), total_tokens: z.number() }),
  ensayo: z.object({
    stepId: z.string(),
    scripted: z.boolean().optional(),
    sideRequest: z.boolean().optional(),
  }),
});

const inSeconds = (milliseconds: number): number => Math.floor(milliseconds / 1000);

const asModel = ({ name, savedAt }: Entry): z.output<typeof modelShape> => ({
  id: name,
  object: 'model',
  created: inSeconds(Date.parse(savedAt)),
  owned_by: 'ensayo',
});

const usageOf = ({ usage: { inputTokens, outputTokens } }: StepView): object => ({
  prompt_tokens: inputTokens,
  completion_tokens: outputTokens,
  total_tokens: inputTokens + outputTokens,
});

const marksOf = ({ id, scripted }: StepView, isSideRequest: boolean): object => ({
  ensayo: { stepId: id, scripted, ...(isSideRequest && { sideRequest: true }) },
});

/** The format has no way to say "no answer" but an error, and a note in place of one would be taken for it. */
function answered(step: StepView): StepView {
  const { id, status, error, approvalId } = step;
  if (status === 'answered') return step;
  const address = `/api/v1/steps/${id}`;
  // A quick approval may have set it going again already.
  const isPaused = step.finishedAt === undefined;
  const refusal = isPaused
    ? new Refusal(
        409,
        'awaiting_approval',
        `${error} The call waits in the approvals inbox${approvalId ? ` as ${approvalId}` : ''}. Do not ask again: once it is decided, the answer will be at ${address}.`,
      )
    : new Refusal(
        502,
        status === 'errored' ? 'model_unreachable' : 'no_answer',
        `The agent gave no answer. ${error} Its calls are at ${address}.`,
      );
  refusal.headers.location = address;
  throw refusal;
}

function streamed(
  waiting: Waiting,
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
    waiting,
    async (send, signal) => {
      send(chunk(choice({ role: 'assistant', content: '' })));
      const step = answered(await streamAnswer(begun, signal, (content) => send(chunk(choice({ content })))));
      send(chunk({ ...choice({}, 'stop'), ...marksOf(step, isSideRequest) }));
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
    responds: {
      description: 'All of them.',
      schema: z.object({ object: z.literal('list'), data: z.array(modelShape) }),
    },
    async handle({ platform, caller }) {
      const workspace = await platform.workspaces.current(caller.organisationId);
      return { object: 'list', data: workspace.list('agents').map(asModel) };
    },
  }),
  route({
    method: 'GET',
    path: '/v1/models/{name}',
    summary: "Read one agent or flow as a model, in OpenAI's format",
    access: 'use',
    responds: { description: 'It.', schema: modelShape },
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
    responds: {
      description: 'The answer.',
      schema: completionShape,
      types: ['application/json', 'text/event-stream'],
    },
    async handle({ caller, body, ...waiting }) {
      const { model, messages, stream, stream_options } = body;
      const { platform, http } = waiting;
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
      // From here on a retry could repeat a real call, whatever has gone wrong. Reading `res` keeps this for an error.
      http.res.headers.set('x-should-retry', 'false');
      const head = { id: `chatcmpl-${begun.id}`, created: inSeconds(Date.now()), model };
      const includesUsage = stream_options?.include_usage === true;
      if (stream) return streamed(waiting, begun, head, { includesUsage, isSideRequest });
      const step = answered(await whileCallerWaits(waiting, (signal) => begun.run(signal)));
      const message = { role: 'assistant', content: step.output, refusal: null };
      const choices = [{ index: 0, message, logprobs: null, finish_reason: 'stop' }];
      return {
        ...head,
        object: 'chat.completion',
        choices,
        usage: usageOf(step),
        ...marksOf(step, isSideRequest),
      };
    },
  }),
];
