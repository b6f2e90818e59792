import type { SSEMessage } from 'hono/streaming';
import * as z from 'zod';
import { type ChatEvent, chatAgentSchema } from '../../../definitions/api/live.ts';
import { writeJson } from '../../../definitions/json.ts';
import { failsWith, settings } from '../../../definitions/parse.ts';
import { reason } from '../../../definitions/reason.ts';
import { name } from '../../../definitions/values.ts';
import { beginMessage } from '../../../platform/live/chat.ts';
import {
  conversationAsScenario,
  deleteConversation,
  listConversations,
  readConversation,
  startConversation,
} from '../../../platform/live/conversations.ts';
import { readStep } from '../../../platform/live/step-view.ts';
import { stopStep } from '../../../platform/live/stop.ts';
import { pageByName, pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';
import { eventStream, whileCallerWaits } from './waiting.ts';

const asMessage = (event: ChatEvent): SSEMessage => ({
  event: event.type,
  data: writeJson(event),
});

export const chatRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/chat/agents',
    summary: 'List the agents that the caller may chat with',
    access: 'use',
    query: settings(pageQuery),
    responds: { description: 'Their names, without their settings.' },
    async handle({ platform, caller, query }) {
      const agents = (await platform.workspaces.current(caller.organisationId)).list('agents');
      return pageByName(agents, query, (agent) => ({
        name: agent.name,
        type: chatAgentSchema.shape.type.parse(agent.settings.type ?? 'agent'),
      }));
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/conversations',
    summary: "List the caller's conversations",
    access: 'use',
    query: settings(pageQuery),
    responds: { description: 'The one that was last used comes first.' },
    handle: ({ platform, caller, query }) => listConversations(platform, caller, query),
  }),
  route({
    method: 'POST',
    path: '/api/v1/conversations',
    summary: 'Start a conversation',
    access: 'use',
    isLive: true,
    body: settings({ agent: name }),
    responds: { status: 201, description: 'It, with no steps yet.' },
    handle: ({ platform, caller, body }) => startConversation(platform, caller, body.agent),
  }),
  route({
    method: 'GET',
    path: '/api/v1/conversations/{id}',
    summary: "Read one of the caller's conversations",
    access: 'use',
    responds: { description: 'It, with all its steps.' },
    handle: ({ platform, caller, params }) => readConversation(platform, caller, params.id),
  }),
  route({
    method: 'DELETE',
    path: '/api/v1/conversations/{id}',
    summary: "Delete one of the caller's conversations",
    description: 'A call of it that waits for approval is withdrawn.',
    access: 'use',
    responds: { status: 204, description: 'It is gone.' },
    handle: ({ platform, caller, params }) => deleteConversation(platform, caller, params.id),
  }),
  route({
    method: 'POST',
    path: '/api/v1/conversations/{id}/messages',
    summary: 'Send a message, and wait for its step',
    description:
      'With "stream": true, or "Accept: text/event-stream", the answer is the events start, thought, call, ' +
      'observation, unreadable, text and retract, and last result or error. Closing the connection stops the step.',
    access: 'use',
    isLive: true,
    body: settings({
      input: z.string().regex(/\S/, failsWith(reason('definitions.empty'))),
      stream: z.boolean().optional(),
    }),
    responds: {
      description: 'The step, however it ended.',
      types: ['application/json', 'text/event-stream'],
    },
    async handle({ caller, params, body, ...context }) {
      const step = await beginMessage(context.platform, caller, params.id, body.input);
      const streams = body.stream ?? context.http.req.header('accept')?.includes('text/event-stream');
      if (!streams) return whileCallerWaits(context, (signal) => step.run(signal));
      return eventStream(
        context,
        async (send, signal) => {
          send(asMessage({ type: 'start', id: step.id }));
          const result = await step.run(signal, (event) => send(asMessage(event)));
          send(asMessage({ type: 'result', result }));
        },
        (problem) => asMessage({ type: 'error', problem }),
      );
    },
  }),
  route({
    method: 'POST',
    path: '/api/v1/conversations/{id}/scenario',
    summary: 'Turn a conversation into a scenario',
    description:
      'Each call becomes a check, and its result a rule. Nothing is stored: add the scenario to an evaluation.',
    access: 'build',
    body: settings({ name: name.optional().describe("By default, the conversation's title.") }),
    responds: { description: 'The scenario, as an evaluation takes it.' },
    handle: ({ platform, caller, params, body }) =>
      conversationAsScenario(platform, caller, params.id, body.name),
  }),
  route({
    method: 'GET',
    path: '/api/v1/steps/{id}',
    summary: 'Read one live step',
    description: "The caller's own, or for builders a virtual employee's.",
    access: 'use',
    responds: { description: 'It, as it stands.' },
    handle: ({ platform, caller, params }) => readStep(platform, caller, params.id),
  }),
  route({
    method: 'POST',
    path: '/api/v1/steps/{id}/stop',
    summary: 'Stop a live step',
    description: 'One that has ended stays as it is. One that waits for approval gets 409.',
    access: 'use',
    isLive: true,
    responds: { description: 'It, once it has ended, or as it stands after 5 seconds.' },
    handle: ({ platform, caller, params }) => stopStep(platform, caller, params.id),
  }),
];
