import type { SandboxDefinition, SandboxSimulation } from '../definitions/sandbox.ts';
import type { Origin } from './origin.ts';

export function buildSandbox(_definition: SandboxDefinition, _origin: Origin): SandboxSimulation {
  throw new Error('Not built yet.');
}
