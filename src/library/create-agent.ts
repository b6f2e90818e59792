import * as z from 'zod';
import type { Model as EngineModel } from '../agent/model.ts';
import { resumeStep, runStep } from '../agent/step.ts';
import { streamStep } from '../agent/stream.ts';
import { agentBehaviour, NO_TOOLS } from '../definitions/agent.ts';
import { invalid, within } from '../definitions/errors.ts';
import { isObject } from '../definitions/json.ts';
import { code, parse, settings } from '../definitions/parse.ts';
import { decision as decisionSchema, pending as pendingSchema } from '../definitions/pending.ts';
import { type Message, message } from '../definitions/values.ts';
import { buildAgent } from '../project/build-agent.ts';
import { codeOrigin } from '../project/origin.ts';
import { Catalogue } from '../simulation/catalogue.ts';
import { findBadLink, ownLinks } from '../simulation/links.ts';
import { type Agent, type AgentHandle, EXECUTOR, type Model } from './handles.ts';
import { resolveTools, type ToolChoice, toolList } from './tool-list.ts';

const isModel = (value: unknown): boolean => isObject(value) && typeof value.reply === 'function';

const definition = settings({
  model: code<EngineModel>(isModel, 'An agent needs a model, such as openaiCompatible({ baseUrl, model }).'),
  tools: toolList.min(1, NO_TOOLS),
  ...agentBehaviour,
});

const messages = z.array(message);

export type AgentSettings = Omit<z.input<typeof definition>, 'model' | 'tools'> & {
  model: Model;
  tools: readonly ToolChoice[];
};

/** The agent keeps no state, so one serves any number of conversations at once. */
export function createAgent(agentSettings: AgentSettings): Agent {
  const { model, tools: choices, ...behaviour } = parse(definition, agentSettings);
  const tools = resolveTools(choices);
  const bad = findBadLink(tools, ownLinks(new Catalogue(tools).find));
  if (bad) throw invalid([bad.tool, 'simulation'], bad.message);
  const executor = buildAgent(behaviour, model, tools, codeOrigin());

  const agent: AgentHandle = {
    [EXECUTOR]: executor,
    run: async (input, { history, signal } = {}) =>
      runStep(executor, input, checked(input, history), { signal }),
    stream: (input, { history, signal } = {}) =>
      streamStep(async (options) => runStep(executor, input, checked(input, history), options), signal),
    async resume(pending, decision, { signal } = {}) {
      const paused = within(['pending'], () => parse(pendingSchema, pending));
      return resumeStep(executor, paused, parse(decisionSchema, decision), { signal });
    },
  };
  return agent;
}

/** The history, once both it and the input are known to be sound. */
function checked(input: unknown, history: unknown): Message[] {
  if (typeof input !== 'string') throw invalid(['input'], "Give the user's message as text.");
  return history === undefined ? [] : within(['history'], () => parse(messages, history));
}
