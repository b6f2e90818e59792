import * as z from 'zod';
import { isObject } from './json.ts';
import { parse } from './parse.ts';
import type { Call } from './records.ts';

const calls = z.array(
  z.looseObject({ id: z.string(), tool: z.string(), ok: z.boolean(), simulated: z.boolean() }),
) as unknown as z.ZodType<readonly Call[]>;

/** The calls of each conversation in a result, a chat, an attempt or a run, or in a list of those. */
export function conversationsIn(past: unknown): Call[][] {
  if (Array.isArray(past)) return past.flatMap(conversationsIn);
  if (!isObject(past)) return [];
  if (Array.isArray(past.attempts)) return conversationsIn(past.attempts);
  if (Array.isArray(past.steps)) return [callsOfSteps(past.steps)];
  return past.toolsUsed ? [callsOfStep(past, 0)] : [];
}

const pastStep = z.object({
  input: z.string(),
  toolsUsed: calls,
  /** Without it, the step counts as answered. */
  status: z.string().optional(),
  /** The steps before it belong to another conversation. */
  startsAfresh: z.boolean().optional(),
});

export type PastStep = z.output<typeof pastStep>;

/** The steps of a result or a chat. Undefined when `past` is neither. */
export function stepsIn(past: unknown): PastStep[] | undefined {
  if (!isObject(past) || !(past.steps || past.toolsUsed)) return undefined;
  return parse(z.array(pastStep), past.steps ?? [past]);
}

export const callsOfSteps = (steps: readonly unknown[]): Call[] => steps.flatMap(callsOfStep);

/** A call's id is unique only within its step. */
function callsOfStep(step: unknown, index: number): Call[] {
  const made = parse(calls, isObject(step) ? step.toolsUsed : undefined);
  return made.map((call) => ({
    ...call,
    id: `${index}/${call.id}`,
    parentId: call.parentId && `${index}/${call.parentId}`,
  }));
}
