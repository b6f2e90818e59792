import { runsAgent } from '../../agent/agent-tool.ts';
import type { Executor, Tool } from '../../agent/tool.ts';

/** A nested agent writes only through its tools. An outside agent may have tools that Ensayo cannot see. */
export const mayWriteItself = ({ executor, readOnly }: Tool): boolean =>
  executor ? executor.isOutside === true : !readOnly;

/** A copy of the agent in which every call that may write or needs approval, at any depth, waits for `claim` first. */
export function claimBeforeWrites(agent: Executor, claim: () => Promise<void>): Executor {
  const rebuilt = new Map<Tool, Tool>();
  const rebuild = (executor: Executor): Executor => executor.withTools(executor.tools.map(toolOf));

  function toolOf(tool: Tool): Tool {
    const made = rebuilt.get(tool) ?? build(tool);
    rebuilt.set(tool, made);
    return made;
  }

  function build(given: Tool): Tool {
    const { executor, approval } = given;
    const tool = executor ? { ...given, ...runsAgent(rebuild(executor)) } : given;
    if (!mayWriteItself(given) && !approval) return tool;
    return {
      ...tool,
      async execute(input, context) {
        await claim();
        context.signal.throwIfAborted();
        return tool.execute(input, context);
      },
    };
  }

  const top = rebuild(agent);
  if (!agent.isOutside) return top;
  return { ...top, execute: (start, scope) => claim().then(() => top.execute(start, scope)) };
}
