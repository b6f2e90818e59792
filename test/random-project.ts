/** Random projects of API tools, connector actions, built-in tools, agents and flows, for the gate's tests. */
import fc from 'fast-check';
import { xmlCall } from './agents.ts';
import { documentWith } from './openapi.ts';

const SIZE = 24;
const BUILTINS = ['web_search', 'fetch_page'];

const sometimes = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, arbitrary);
const simulation = fc.record({
  kind: fc.constantFrom('fixed', 'unmatched', 'missing', 'tool', 'tool'),
  target: fc.nat(),
});

/** A node uses, and is answered by, only nodes before it, so that no project is refused for a cycle. */
const node = fc.record({
  kind: fc.constantFrom('api', 'read action', 'write action', 'write action', 'agent', 'flow'),
  uses: fc.array(fc.nat(), { minLength: 1, maxLength: 2 }),
  approval: sometimes(fc.boolean()),
  simulation: fc.option(simulation, { nil: undefined, freq: 2 }),
  override: sometimes(simulation),
  leftOut: sometimes(fc.boolean()),
  isOnStaging: fc.boolean(),
});

export const projectShapes = fc.record({
  nodes: fc.array(node, { minLength: SIZE, maxLength: SIZE }),
  connectorDefault: fc.constantFrom('none', 'fixed', 'connector'),
});

/**
 * Every real call is a request to `api` whose path holds the tool's name. Gives the project's files, and for each
 * tool what a rehearsal owes it.
 */
export function projectOf({ nodes, connectorDefault }, { api, outsideAgent }) {
  const all = nodes.map((each, index) => {
    const kind = BUILTINS[index] ?? each.kind;
    const name = BUILTINS[index] ?? (kind.endsWith('action') ? `crm_n${index}` : `n${index}`);
    const input = kind === 'fetch_page' ? { url: `${api}/fetch_page` } : kind.endsWith('action') ? {} : 'x';
    const hasDefault =
      kind.endsWith('action') &&
      (connectorDefault === 'connector' || (connectorDefault === 'fixed' && kind === 'write action'));
    return {
      ...each,
      index,
      kind,
      name,
      input,
      isSimulated: Boolean(each.simulation ?? each.override) || hasDefault,
    };
  });

  function toSimulation({ kind, target }, index) {
    const earlier = all.slice(BUILTINS.length, index);
    // An action has no arguments here, so no rule could tell its calls apart.
    const when = all[index].kind === 'fetch_page' ? { url: 'never' } : 'never';
    if (kind === 'unmatched' && !all[index].kind.endsWith('action'))
      return { type: 'rules', rules: [{ when, text: 'simulated' }] };
    if (kind === 'fixed' || kind === 'unmatched') return { type: 'fixed', text: 'simulated' };
    return { type: 'tool', tool: (kind === 'tool' && earlier[target % earlier.length]?.name) || 'deleted' };
  }

  const project = { models: {}, tools: {}, builtins: {}, agents: {} };
  const actions = {};
  function addAgent(name, used) {
    project.models[name] = {
      provider: 'scripted',
      replies: [...used.map((each) => xmlCall(each.name, each.input)), 'done'],
    };
    project.agents[name] = { model: name, tools: used.map((each) => each.name), maxIterations: SIZE + 1 };
  }

  for (const { index, kind, name, uses, approval, simulation } of all) {
    const policy = { approval, simulation: simulation && toSimulation(simulation, index) };
    const used = [...new Set(uses.map((use) => all[use % index]))];
    if (kind === 'web_search')
      project.builtins[name] = { provider: 'searxng', url: `${api}/${name}`, ...policy };
    else if (kind === 'fetch_page') project.builtins[name] = { allow: ['127.0.0.1'], ...policy };
    else if (kind === 'api') project.tools[name] = { type: 'http', url: `${api}/${name}`, ...policy };
    else if (kind.endsWith('action')) actions[`n${index}`] = policy;
    else {
      addAgent(`${name}_agent`, used);
      const nodes = [
        { name: 'a', agent: `${name}_agent` },
        { name: 'b', tool: used[0].name, input: used[0].input },
      ];
      project.agents[`${name}_flow`] = { type: 'flow', nodes };
      project.tools[name] = { type: 'agent', agent: `${name}_${kind}`, ...policy };
    }
  }

  const defaultSimulation = {
    none: { type: 'none' },
    fixed: { type: 'fixed', text: 'simulated' },
    connector: { type: 'connector', connector: 'staging' },
  };
  project.connectors = {
    crm: {
      type: 'openapi',
      spec: 'crm.yaml',
      baseUrl: `${api}/crm`,
      actions,
      trustReadOnly: true,
      defaultSimulation: defaultSimulation[connectorDefault],
    },
    staging: { type: 'openapi', spec: 'staging.yaml', baseUrl: `${api}/staging` },
  };
  addAgent('ours', all);
  project.agents.theirs = { type: 'external', url: outsideAgent, tools: all.map(({ name }) => name) };
  const rehearsal = {
    leaveOut: all.filter(({ leftOut }) => leftOut).map(({ name }) => name),
    simulations: Object.fromEntries(
      all.flatMap(({ name, override, index }) => (override ? [[name, toSimulation(override, index)]] : [])),
    ),
    scenarios: [{ name: 'all', steps: [{ say: 'Go.' }] }],
  };
  project.evaluations = { ours: { agent: 'ours', ...rehearsal }, theirs: { agent: 'theirs', ...rehearsal } };

  const documentOf = (some) => {
    const operations = some.map(({ kind, index }) => [kind === 'read action' ? 'get' : 'post', `n${index}`]);
    return documentWith(['get', 'ping'], ...operations);
  };
  const actionNodes = all.filter(({ kind }) => kind.endsWith('action'));
  const files = {
    'ensayo.yaml': JSON.stringify(project),
    'crm.yaml': documentOf(actionNodes),
    'staging.yaml': documentOf(actionNodes.filter(({ isOnStaging }) => isOnStaging)),
  };
  return { files, tools: all };
}
