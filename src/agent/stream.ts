import { onAbort } from '../context/abort.ts';
import type { StepEvent } from '../definitions/records.ts';
import type { AgentResponse, StepOptions } from './step.ts';

/** The last event is always the result. */
export type AgentEvent = StepEvent | { type: 'result'; result: AgentResponse };

/** A step as a stream of events. Leaving the stream early stops the step. */
export async function* streamStep(
  step: (options: StepOptions) => Promise<AgentResponse>,
  signal: AbortSignal | undefined,
): AsyncGenerator<AgentEvent, void, undefined> {
  const controller = new AbortController();
  const stopListening = onAbort(signal, () => controller.abort());
  let waiting: StepEvent[] = [];
  let wake: (() => void) | undefined;
  let isOver = false;

  const emit = (event: StepEvent): void => {
    waiting.push(event);
    wake?.();
  };
  const end = (): void => {
    isOver = true;
    wake?.();
  };
  const result = step({ signal: controller.signal, emit });
  result.then(end, end);

  try {
    while (waiting.length > 0 || !isOver) {
      if (waiting.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      const events = waiting;
      waiting = [];
      wake = undefined;
      for (const event of events) yield event;
    }
    yield { type: 'result', result: await result };
  } finally {
    stopListening();
    if (!isOver) controller.abort();
  }
}
