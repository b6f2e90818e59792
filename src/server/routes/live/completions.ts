/** Each agent and flow answers as a model in OpenAI's format. */
import type { SSEMessage } from 'hono/streaming';
import * as z from 'zod';
import type { Entry } from '../../../platform/entries/entry.ts';
import { type BegunStep, beginCompletion } from '../../../platform/live/chat.ts';
import type { StepView } from '../../../platform/live/step-view.ts';
import { Refusal } from '../../../platform/refusal.ts';
import { forOpenAi } from '../../problems.ts';
import { type Route, route } from '../../route.ts';
import { completionRequest, conversationIn } from './completion-request.ts';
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
  ensayo: z.object({ stepId: z.string(), scripted: z.boolean().optional() }),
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

const marksOf = ({ id, scripted }: StepView): object => ({ ensayo: { stepId: id, scripted } });

/** The format has no way to say "no answer" but an error, and a note in place of one would be taken for it. */
async function answered(begun: BegunStep, signal: AbortSignal): Promise<StepView> {
  const step = await begun.carryOut(signal);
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

/** An agent may take back what it has written, and this format cannot. So the answer is sent once it is certain. */
function streamed(waiting: Waiting, begun: BegunStep, head: object, includesUsage: boolean): Response {
  const chunk = (fields: object): SSEMessage => ({
    data: JSON.stringify({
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
      const step = await answered(begun, signal);
      send(chunk(choice({ content: step.output })));
      send(chunk({ ...choice({}, 'stop'), ...marksOf(step) }));
      if (includesUsage) send(chunk({ choices: [], usage: usageOf(step) }));
      send({ data: '[DONE]' });
    },
    (problem) => ({ data: JSON.stringify(forOpenAi(problem)) }),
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
      'A step that pauses for approval gets 409, and one with no answer 502. Location names the step.',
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
      const begun = await beginCompletion(waiting.platform, caller, {
        agent: model,
        ...conversationIn(messages),
      });
      // From here on a retry could repeat a real call, whatever has gone wrong. Reading `res` keeps this for an error.
      waiting.http.res.headers.set('x-should-retry', 'false');
      const head = { id: `chatcmpl-${begun.id}`, created: inSeconds(Date.now()), model };
      if (stream) return streamed(waiting, begun, head, stream_options?.include_usage === true);
      const step = await whileCallerWaits(waiting, (signal) => answered(begun, signal));
      const message = { role: 'assistant', content: step.output, refusal: null };
      const choices = [{ index: 0, message, logprobs: null, finish_reason: 'stop' }];
      return { ...head, object: 'chat.completion', choices, usage: usageOf(step), ...marksOf(step) };
    },
  }),
];
