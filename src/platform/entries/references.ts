/** Every place at which an entry names something else. */
import type { Path } from '../../definitions/errors.ts';
import { isObject, type JsonObject } from '../../definitions/json.ts';
import type { Entry } from './entry.ts';
import type { Kind } from './kinds.ts';
import { pathsIn, textsIn, valueAt } from './paths.ts';

export const UPLOAD = 'upload:';

/**
 * A tool is named to be called (`use`), to be overridden or left out (`subject`), or to answer for another
 * (`target`). Anything else is named as an entry of its kind.
 */
export type ReferenceRole = 'use' | 'subject' | 'target' | 'models' | 'agents' | 'files';

export interface Reference {
  role: ReferenceRole;
  name: string;
  path: Path;
  /** For a target in an override: the tool that it answers for. */
  overrides?: string;
}

type Named = Pick<Entry, 'kind' | 'settings'>;

const OVERRIDES = ['simulations.*', 'scenarios.*.simulations.*'];

const SIMULATIONS: Partial<Record<Kind, string[]>> = {
  tools: ['simulation'],
  builtins: ['simulation'],
  connectors: ['defaultSimulation', 'actions.*.simulation'],
  evaluations: OVERRIDES,
};

const PLACES: Partial<Record<Kind, Partial<Record<ReferenceRole, string[]>>>> = {
  tools: { agents: ['agent'], files: ['connection'] },
  connectors: { files: ['spec'] },
  agents: { use: ['tools.*', 'nodes.*.tool'], agents: ['nodes.*.agent'], models: ['model'] },
  evaluations: { subject: ['leaveOut.*'], agents: ['agent'], models: ['judgeModel', 'userModel'] },
  employees: { agents: ['agent'] },
};

const IN_A_SIMULATION = { target: ['tool', 'connector'], models: ['model'], files: ['seed'] };

export function simulationsIn({ kind, settings }: Named): { path: Path; simulation: JsonObject }[] {
  return (SIMULATIONS[kind] ?? [])
    .flatMap((pattern) => pathsIn(settings, pattern))
    .flatMap((path) => {
      const simulation = valueAt(settings, path);
      return isObject(simulation) ? { path, simulation } : [];
    });
}

function namedAt(root: JsonObject, places: Partial<Record<ReferenceRole, string[]>>): Reference[] {
  return (Object.entries(places) as [ReferenceRole, string[]][]).flatMap(([role, patterns]) =>
    textsIn(root, ...patterns).flatMap(({ path, text }): Reference[] => {
      if (role !== 'files') return [{ role, name: text, path }];
      return text.startsWith(UPLOAD) ? [{ role, name: text.slice(UPLOAD.length), path }] : [];
    }),
  );
}

export function referencesOf(entry: Named): Reference[] {
  const { kind, settings } = entry;
  // The "model" of an outside agent is a word in its request.
  const direct = namedAt(settings, PLACES[kind] ?? {}).filter(
    ({ role }) => role !== 'models' || settings.type !== 'external',
  );
  const simulated = simulationsIn(entry).flatMap(({ path, simulation }) => {
    const overrides = kind === 'evaluations' ? String(path.at(-1)) : undefined;
    const inner = namedAt(simulation, IN_A_SIMULATION).map((reference) => ({
      ...reference,
      path: [...path, ...reference.path],
      overrides,
    }));
    return overrides === undefined ? inner : [{ role: 'subject' as const, name: overrides, path }, ...inner];
  });
  return [...direct, ...simulated];
}
