/** Streams a step's answer in a format that cannot take text back. */
import type { EventView, LiveStep } from '../../../definitions/api/live.ts';
import { reason } from '../../../definitions/reason.ts';
import type { BegunStep } from '../../../platform/live/chat.ts';
import { Refusal } from '../../../platform/refusal.ts';

/** An answer's start waits this long, so that a short reply is judged whole and can still be asked for again. */
const HOLD_MS = 500;

/** If an answer breaks off after some of it was sent, the step stops: no other answer follows, and no call. */
export async function streamAnswer(
  begun: BegunStep,
  signal: AbortSignal,
  send: (piece: string) => void,
): Promise<LiveStep> {
  const brokenOff = new AbortController();
  let held: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  let hasSent = false;

  function release(): void {
    hasSent = true;
    for (const piece of held.splice(0)) send(piece);
  }

  function take(event: EventView): void {
    if (brokenOff.signal.aborted) return;
    if (event.type === 'text') {
      held.push(event.text);
      if (hasSent) release();
      else timer ??= setTimeout(release, HOLD_MS);
    } else if (event.type === 'retract') {
      if (hasSent) brokenOff.abort();
      clearTimeout(timer);
      timer = undefined;
      held = [];
    }
  }

  const step = await begun
    .run(AbortSignal.any([signal, brokenOff.signal]), take)
    .finally(() => clearTimeout(timer));
  if (brokenOff.signal.aborted) {
    throw new Refusal(
      502,
      'answer_broke_off',
      reason('requests.answerBrokeOff', { address: `/api/v1/steps/${step.id}` }),
    );
  }
  if (step.status === 'answered') release();
  return step;
}
