import { isObject, type JsonObject } from '../../definitions/json.ts';
import type { Entry } from './entry.ts';
import { setAt, valueAt } from './paths.ts';
import { simulationsIn } from './references.ts';

/** A save that says nothing of a simulated version keeps it. Only `{ type: none }` takes one away. */
export function withKeptSimulations(given: JsonObject, earlier: Entry): JsonObject {
  if (earlier.kind === 'evaluations') return given;
  const settings = structuredClone(given);
  for (const { path, simulation } of simulationsIn(earlier))
    if (valueAt(settings, path) === undefined) setAt(settings, path, structuredClone(simulation));
  return settings;
}

/** On a tool, having none is the default, and is stored as nothing. */
export function withoutNone({ simulation, ...others }: JsonObject): JsonObject {
  const isNone = isObject(simulation) && simulation.type === 'none' && Object.keys(simulation).length === 1;
  return simulation === undefined || isNone ? others : { ...others, simulation };
}
