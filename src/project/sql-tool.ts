import type { Tool } from '../agent/tool.ts';
import type { SqlToolDefinition } from '../definitions/sql.ts';
import type { Origin } from './origin.ts';

export function sqlTool(_name: string, _definition: SqlToolDefinition, _origin: Origin): Tool {
  throw new Error('Not built yet.');
}
