import type { CommonOptions, Handler } from '../command.ts';

interface McpOptions extends CommonOptions {
  live?: boolean;
  rehearsal?: boolean;
  port?: number;
  evaluation?: string;
  strict?: boolean;
  approve?: string[];
}

export const mcp: Handler<McpOptions> = async () => {
  throw new Error('Not built yet.');
};
