import type { Tool } from '../agent/tool.ts';
import { currentRehearsals, inRehearsal } from '../context/rehearsal.ts';
import { EnsayoError } from '../definitions/errors.ts';
import { reason } from '../definitions/reason.ts';
import { callReally } from './real-calls.ts';

/**
 * A second line behind the gate, for tools that it never sees: code that a rehearsal calls may hold a tool,
 * or an agent, of its own.
 */
export function guarded(tool: Tool): Tool {
  const { name, simulation, approval } = tool;
  const execute: Tool['execute'] = (input, context) => {
    const rehearsals = currentRehearsals();
    const isWithheld = rehearsals.some((rehearsal) => rehearsal.withholds(name, execute));
    if (!isWithheld && !((simulation || approval) && inRehearsal())) return callReally(tool, input, context);
    const message = reason('simulation.realCallRefused', { tool: name });
    rehearsals.at(-1)?.warn(message);
    throw new EnsayoError('real_call_in_rehearsal', message);
  };
  return { ...tool, execute };
}
