/** Follows a step's events: keeps its record up to date, and passes them on without secrets. */

import { UNFINISHED } from '../../agent/call-tool.ts';
import { dataOrText, redact, withData } from '../../definitions/reason.ts';
import type { Call, StepEvent } from '../../definitions/records.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { StepRecord } from './record.ts';
import { TextFilter } from './text-filter.ts';
import { redactCall, redactInput } from './without-secrets.ts';

export class Progress {
  readonly #record: StepRecord;
  readonly #workspace: Workspace;
  readonly #signal: AbortSignal;
  readonly #send: ((event: StepEvent) => void) | undefined;
  readonly #text: TextFilter;

  /** Changes `record` in place. */
  constructor(
    record: StepRecord,
    workspace: Workspace,
    signal: AbortSignal,
    send?: (event: StepEvent) => void,
  ) {
    this.#record = record;
    this.#workspace = workspace;
    this.#signal = signal;
    this.#send = send;
    this.#text = new TextFilter(workspace.origin.secrets);
  }

  handle(event: StepEvent): void {
    const { secrets } = this.#workspace.origin;
    switch (event.type) {
      case 'text':
        if (this.#send) this.#sendText(this.#text.write(event.text));
        break;
      case 'retract':
        this.#text.end();
        this.#record.partialOutput = undefined;
        this.#send?.(event);
        break;
      case 'thought':
        this.#send?.({ ...event, text: secrets.hideIn(event.text) });
        break;
      case 'unreadable': {
        const why = redact(dataOrText(event.reasonData, event.reason), (text) => secrets.hideIn(text));
        this.#send?.({ type: event.type, ...withData('reason', why), raw: secrets.hideIn(event.raw) });
        break;
      }
      case 'call': {
        const call = redactInput(event.call, secrets);
        this.#saveCall({ ...call, ...UNFINISHED });
        this.#send?.({ ...event, call });
        break;
      }
      case 'observation':
        this.#observe(redactCall(event.call, secrets));
    }
  }

  /** Sends the end of the answer, which may have been held back. */
  endText(): void {
    this.#sendText(this.#text.end());
  }

  #sendText(text: string): void {
    if (!text) return;
    this.#record.partialOutput = (this.#record.partialOutput ?? '') + text;
    this.#send?.({ type: 'text', text });
  }

  #observe(call: Call): void {
    this.#saveCall(this.#signal.aborted && call.effectUnknown ? { ...call, unfinished: true } : call);
    this.#send?.({ type: 'observation', call });
  }

  #saveCall(call: Call): void {
    const { toolsUsed, entryIds } = this.#record;
    const index = toolsUsed.findIndex(({ id }) => id === call.id);
    toolsUsed[index === -1 ? toolsUsed.length : index] = call;
    const entry = this.#workspace.providerOf(call.tool)?.entry;
    if (entry) this.#record.entryIds = { ...entryIds, [call.tool]: entry.id };
  }
}
