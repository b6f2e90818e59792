import { EnsayoError, invalid } from '../definitions/errors.ts';
import { reason } from '../definitions/reason.ts';
import { writtenName } from '../definitions/references.ts';
import type { SandboxDefinition, SandboxSimulation } from '../definitions/sandbox.ts';
import { addressOf, dialectOf, fileAddress, openConnection } from '../integrations/sql/address.ts';
import type { Origin } from './origin.ts';

const SEED_FORMS = reason('projects.seedForms');

const isOtherServer = (seed: string): boolean =>
  /^\w+:\/\//.test(seed) && !['sqlite', 'postgres'].includes(dialectOf(seed) ?? '');

export function buildSandbox(definition: SandboxDefinition, origin: Origin): SandboxSimulation {
  const uploaded = origin.uploadNamed?.(definition.seed)?.asSeed(['seed']);
  if (uploaded) return { type: 'sandbox', seed: () => uploaded };
  const setting = writtenName(definition.seed);
  if (isOtherServer(setting)) throw invalid(['seed'], SEED_FORMS);
  return {
    type: 'sandbox',
    seed() {
      const seed = openConnection(origin, setting);
      if (isOtherServer(seed)) throw new EnsayoError('invalid_definition', SEED_FORMS);
      if (dialectOf(seed) === 'postgres') return addressOf(seed, origin);
      return fileAddress(seed, origin.folder);
    },
  };
}
