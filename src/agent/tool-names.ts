/** Lists and suggests tools. Their names go in `{tool}` and `{tools}`, so that the server can hide those a reader may not see. */
import { MOST_LISTED, nearestName, nounFor } from '../definitions/names.ts';
import { type Reason, reason } from '../definitions/reason.ts';
import { quote } from '../definitions/text.ts';

export function toolList(names: readonly string[]): Reason {
  const tools = names.slice(0, MOST_LISTED);
  const count = names.length - MOST_LISTED;
  return count > 0 ? reason('agent.longToolList', { tools, count }) : reason('agent.toolList', { tools });
}

export function suggestTool(name: string, tools: readonly string[]): Reason {
  if (tools.length === 0) return reason('text.noneDefined');
  const tool = nearestName(name, tools);
  return tool
    ? reason('agent.didYouMeanTool', { tool })
    : reason('text.chooseOne', { names: toolList(tools) });
}

export const noSuchTool = (name: string, tools: readonly string[]): Reason =>
  reason('text.noSuchName', {
    noun: nounFor('tool'),
    name: quote(name, 80),
    advice: suggestTool(name, tools),
  });
