import { EnsayoError, within } from '../definitions/errors.ts';
import { reason } from '../definitions/reason.ts';
import type { Simulation, SimulationDefinition, SimulationFunction } from '../definitions/simulation.ts';
import type { Overrides } from '../simulation/rehearsal.ts';
import { buildSandbox } from './build-sandbox.ts';
import { exportLoader } from './modules.ts';
import { modelNamed, type Origin } from './origin.ts';

export function buildSimulation(
  definition: SimulationDefinition | undefined,
  origin: Origin,
): Simulation | undefined {
  if (typeof definition === 'function') return { type: 'function', load: async () => definition };
  if (definition === undefined || definition.type === 'none') return undefined;
  if (definition.type === 'sandbox') return buildSandbox(definition, origin);
  if (definition.type === 'model') {
    const { model, instructions } = definition;
    return {
      type: 'model',
      model: typeof model === 'string' ? modelNamed(model, origin, ['model']) : model,
      instructions,
    };
  }
  if (definition.type !== 'module') return definition;
  const loadExport = exportLoader(definition, origin);
  return {
    type: 'function',
    async load() {
      const exported = await loadExport();
      if (typeof exported === 'function') return exported as SimulationFunction;
      throw new EnsayoError(
        'cannot_import',
        reason('projects.exportNotAFunction', { name: definition.export, path: definition.path }),
      );
    },
  };
}

export function buildOverrides(
  definitions: Record<string, SimulationDefinition> | undefined,
  origin: Origin,
): Overrides {
  const overrides = new Map<string, Simulation>();
  for (const [tool, definition] of Object.entries(definitions ?? {})) {
    const simulation = within(['simulations', tool], () => buildSimulation(definition, origin));
    if (simulation) overrides.set(tool, simulation);
  }
  return overrides;
}
