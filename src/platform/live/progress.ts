/** Follows a step's events: keeps its record up to date, and passes them on without secrets. */

import { UNFINISHED } from '../../agent/call-tool.ts';
import { dataOrText, withData } from '../../definitions/reason.ts';
import type { Call, StepEvent } from '../../definitions/records.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { StepRecord } from './record.ts';
import { TextFilter } from './text-filter.ts';
import { redactCall, redactInput } from './without-secrets.ts';

interface Progress {
  handle(event: StepEvent): void;
  /** Sends the end of the answer, which may have been held back. */
  endText(): void;
}

/** Changes `record` in place. */
export function followProgress(
  record: StepRecord,
  workspace: Workspace,
  signal: AbortSignal,
  send?: (event: StepEvent) => void,
): Progress {
  const { secrets } = workspace.origin;
  const filter = new TextFilter(secrets);

  function handle(event: StepEvent): void {
    switch (event.type) {
      case 'text':
        if (send) sendText(filter.write(event.text));
        break;
      case 'retract':
        filter.end();
        record.partialOutput = undefined;
        send?.(event);
        break;
      case 'thought': {
        const text = event.textData ? secrets.hideInReason(event.textData) : secrets.hideIn(event.text);
        send?.({ type: event.type, ...withData('text', text) });
        break;
      }
      case 'unreadable': {
        const why = secrets.hideInReason(dataOrText(event.reasonData, event.reason));
        send?.({ type: event.type, ...withData('reason', why), raw: secrets.hideIn(event.raw) });
        break;
      }
      case 'call': {
        const call = redactInput(event.call, secrets);
        saveCall({ ...call, ...UNFINISHED });
        send?.({ ...event, call });
        break;
      }
      case 'observation':
        observe(redactCall(event.call, secrets));
    }
  }

  function sendText(text: string): void {
    if (!text) return;
    record.partialOutput = (record.partialOutput ?? '') + text;
    send?.({ type: 'text', text });
  }

  function observe(call: Call): void {
    saveCall(signal.aborted && call.effectUnknown ? { ...call, unfinished: true } : call);
    send?.({ type: 'observation', call });
  }

  function saveCall(call: Call): void {
    const { toolsUsed, entryIds } = record;
    const index = toolsUsed.findIndex(({ id }) => id === call.id);
    toolsUsed[index === -1 ? toolsUsed.length : index] = call;
    const entry = workspace.providerOf(call.tool)?.entry;
    if (entry) record.entryIds = { ...entryIds, [call.tool]: entry.id };
  }

  return { handle, endText: () => sendText(filter.end()) };
}
