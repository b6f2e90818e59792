import type { Tool, ToolFace } from '../agent/tool.ts';
import type { SandboxSimulation } from '../definitions/sandbox.ts';
import type { Stage } from './stage.ts';

/** Says why this sandbox cannot answer for this tool, if it cannot. It opens nothing. */
export function sandboxFault(_face: ToolFace, _sandbox: SandboxSimulation): string | undefined {
  return 'Not built yet.';
}

export function sandboxAnswer(_face: ToolFace, _sandbox: SandboxSimulation, _stage: Stage): Tool['execute'] {
  throw new Error('Not built yet.');
}
