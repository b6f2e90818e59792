import type { Phrase } from '../words/t.ts';

export const TOOL_TYPES = {
  http: 'API',
  sql: 'Database',
  agent: 'Agent',
  module: 'Function',
} as const satisfies Record<string, Phrase>;
