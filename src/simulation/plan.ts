/** Puts a rehearsal's routes into words. */
import type { ToolFace } from '../agent/tool.ts';
import { builtinSettings } from '../definitions/builtins.ts';
import type { Json } from '../definitions/json.ts';
import type { PlannedTool } from '../definitions/records.ts';
import type { Simulation } from '../definitions/simulation.ts';
import { count, suggest } from '../definitions/text.ts';
import type { Route } from './gate.ts';
import { endOf, type Rehearsal } from './rehearsal.ts';

export const NOT_COVERED =
  "Whatever else your own code does, in a tool's function or a check, is not covered.";

export const OWN_TOOLS_NOT_COVERED = "An outside agent's own tools are not covered either.";

const UNCONFIRMED = 'its source says that it is read-only, which nobody has confirmed';

function reasonFor(route: Route, isReplay: boolean): string {
  switch (route.by) {
    case 'real':
      if (isReplay) return route.isPure ? 'it only computes, so it runs again' : 'its recorded results';
      if (route.readOnly) return 'the real tool, which is read-only';
      return route.claimsReadOnly
        ? `the real tool; ${UNCONFIRMED}`
        : 'the real tool, which may change things';
    case 'agent':
      return 'an agent, whose own tools are rehearsed in turn';
    case 'simulation': {
      // A connector's default would not answer for it if the claim were confirmed.
      const { simulation, claimsReadOnly } = route;
      return claimsReadOnly && simulation.defaultOf
        ? `${kindOf(simulation)}; ${UNCONFIRMED}`
        : kindOf(simulation);
    }
    case 'tool':
      return `"${route.target.face.name}" answers with ${reasonFor(route.target, isReplay)}`;
    case 'broken':
      return `its calls will fail: ${route.reason}`;
    case 'nobody':
      return route.reason;
  }
}

function kindOf(simulation: Exclude<Simulation, { type: 'tool' }>): string {
  if (simulation.type === 'rules') return count(simulation.rules.length, 'rule');
  if (simulation.type === 'model') return `answers that the model "${simulation.model.name}" makes up`;
  return { fixed: 'a fixed response', function: 'a function', sandbox: 'a private copy of a database' }[
    simulation.type
  ];
}

export function plannedTool(route: Route, { isReplay = false } = {}): PlannedTool {
  const row: Omit<PlannedTool, 'answeredBy'> = { tool: route.face.name, reason: reasonFor(route, isReplay) };
  if ('claimsReadOnly' in route && route.claimsReadOnly) row.claimsReadOnly = true;
  switch (route.by) {
    case 'real':
      return { ...row, answeredBy: 'real', mayWrite: !route.readOnly };
    case 'agent':
      return { ...row, answeredBy: 'real' };
    case 'tool':
      return { ...row, answeredBy: 'tool', target: route.target.face.name };
    case 'broken':
      return { ...row, answeredBy: 'tool', target: route.target };
    default:
      return { ...row, answeredBy: route.by };
  }
}

/** What is allowed, but probably not what was meant. */
export async function warningsAbout({ routes, rules, catalogue }: Rehearsal): Promise<string[]> {
  const warnings: string[] = [];
  const unfitDefaults = new Set<string>();
  const reached = new Set<string>();
  for (const route of routes) {
    const { name } = route.face;
    for (let link: Route | undefined = route; link; link = link.by === 'tool' ? link.target : undefined) {
      reached.add(link.face.name);
    }
    const end = endOf(route);
    if (end.by === 'broken') {
      const others = catalogue.names.filter((other) => other !== name && !(other in builtinSettings));
      const advice = end.target.includes('.')
        ? 'There is no such connector, or it has no such action.'
        : others.length > 0
          ? suggest(end.target, others)
          : 'Choose another simulated version.';
      warnings.push(`Calls to "${name}" will fail: ${end.reason}. ${advice}`);
    }
    if (end.by !== 'simulation') continue;
    const { simulation } = end;
    if (simulation.type !== 'fixed') continue;
    const { defaultOf } = simulation;
    if (defaultOf && unfitDefaults.has(defaultOf)) continue;
    for (const face of new Set([route.face, end.face])) {
      const misfits = await misfitsOf(face, simulation.text ?? simulation.json);
      if (!defaultOf) warnings.push(...misfits);
      else if (misfits.length > 0) unfitDefaults.add(defaultOf);
    }
  }
  const idle = [...rules.overrides.keys()].filter((name) => !reached.has(name));
  return [
    ...warnings,
    ...[...unfitDefaults].map(unfitDefault),
    ...idle.map((name) => `The override of "${name}" has no effect: the agent cannot reach it.`),
  ];
}

/** One response cannot fit hundreds of actions, so this is said once for the whole connector. */
const unfitDefault = (connector: string): string =>
  `The default fixed response of "${connector}" does not fit the output schema of every action. ` +
  'Where the agent needs the result, give that action its own simulated version.';

/** A warning, if a tool's fixed response breaks its output schema. */
export async function misfitsOf({ name, output }: ToolFace, response: Json = null): Promise<string[]> {
  const fault = (await output?.check(response))?.fault;
  return fault ? [`The fixed response of "${name}" does not fit its output schema: ${fault}.`] : [];
}
