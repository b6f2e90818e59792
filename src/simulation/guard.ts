import type { Tool } from '../agent/tool.ts';
import { inRehearsal, isWithheld } from '../context/rehearsal.ts';
import { EnsayoError } from '../definitions/errors.ts';

/**
 * A second line behind the gate, for tools that it never sees: code that a rehearsal calls may hold a tool,
 * or an agent, of its own.
 */
export function guarded(tool: Tool): Tool {
  const { name, simulation, approval, execute } = tool;
  return {
    ...tool,
    execute(input, context) {
      if (inRehearsal() && (simulation || approval || isWithheld(name))) {
        throw new EnsayoError(
          'real_call_in_rehearsal',
          `"${name}" is simulated, left out or needs approval, so it cannot really run during a rehearsal. ` +
            'To rehearse an agent that another one calls, give it to that agent as a tool.',
        );
      }
      return execute(input, context);
    },
  };
}
