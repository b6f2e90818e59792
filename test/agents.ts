import { writeJson } from '../src/definitions/json.ts';
import { createAgent, defineTool, evaluate, scriptedModel } from '../src/index.ts';

export const ID_INPUT = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };

/** A tool whose real calls are kept in `tool.received`. */
export function spyTool(name, settings = {}) {
  const received = [];
  const run = (input, context) => {
    received.push(input);
    return settings.run ? settings.run(input, context) : `real ${name}`;
  };
  return Object.assign(defineTool({ name, description: `The ${name} tool.`, ...settings, run }), {
    received,
  });
}

export const xmlCall = (tool, input = 'x') =>
  `<tool>${tool}</tool><tool_input>${typeof input === 'string' ? input : writeJson(input)}</tool_input>`;

/** A scripted agent that makes these calls, each `[tool, input]` or a name, and then answers "done". */
export function agentThatCalls(tools, calls, settings = {}) {
  const replies = [...calls.map((call) => xmlCall(...[call].flat())), '<final_answer>done</final_answer>'];
  return createAgent({ model: scriptedModel({ replies }), tools, ...settings });
}

/** A check that holds for any answer. An attempt at a scenario with no checks is `unchecked`, not `passed`. */
export const ANY_ANSWER = { maxCalls: 10_000 };

export const oneStep = (...checks) => ({
  name: 'one',
  steps: [{ say: 'Go.', expect: checks.length > 0 ? checks : [ANY_ANSWER] }],
});

export const NO_CHECKS = { name: 'one', steps: [{ say: 'Go.' }] };

/** Rehearses one step, and gives its attempt with that step's calls and checks. */
export async function rehearse(agent, settings = {}) {
  const run = await evaluate({ agent, scenarios: [oneStep()], ...settings });
  const [attempt] = run.attempts;
  return { ...attempt, ...attempt.steps[0], status: attempt.status, run };
}

export async function collect(stream) {
  const events = [];
  for await (const event of stream) events.push(event);
  const texts = events.filter(({ type }) => type === 'text').map(({ text }) => text);
  return { events, text: texts.join(''), result: events.at(-1).result };
}
