import { SIMULATED_LABEL, type StepEvent } from '../definitions/records.ts';
import { clip, printable, quote } from '../definitions/text.ts';

const LONGEST = 2000;

/** The line that `verbose` shows for an event, if it shows one. */
export function narrate(event: StepEvent): string | undefined {
  const line = describe(event);
  return line && printable(line);
}

function describe(event: StepEvent): string | undefined {
  switch (event.type) {
    case 'thought':
      return `Thought: ${clip(event.text, LONGEST)}`;
    case 'call':
      return `Call: ${event.call.tool} ${quote(event.call.input, LONGEST)}`;
    case 'observation': {
      const { call } = event;
      const result = call.ok ? quote(call.output, LONGEST) : `error: ${clip(call.error, LONGEST)}`;
      return `Observation: ${result}${call.simulated ? ` (${SIMULATED_LABEL})` : ''}`;
    }
    case 'unreadable':
      return `Unreadable reply: ${quote(event.raw, LONGEST)}\n${event.reason}`;
    default:
      return undefined;
  }
}
