import type { Executor, Rights } from './tool.ts';

/** An executor whose own calls are each checked first. An agent inside it may have other rights. */
export const withRights = (executor: Executor, rights: Rights): Executor => ({
  ...executor,
  withTools: (tools) => withRights(executor.withTools(tools), rights),
  execute: (start, scope) => executor.execute(start, { ...scope, rights }),
});
