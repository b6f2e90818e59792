import * as z from 'zod';
import { isObject } from './json.ts';
import { parse } from './parse.ts';
import type { Call } from './records.ts';

const calls = z.array(
  z.looseObject({ id: z.string(), tool: z.string(), ok: z.boolean(), simulated: z.boolean() }),
);

/** The calls of each conversation in a result, a chat, an attempt or a run, or in a list of those. */
export function conversationsIn(past: unknown): Call[][] {
  if (Array.isArray(past)) return past.flatMap(conversationsIn);
  if (!isObject(past)) return [];
  if (Array.isArray(past.attempts)) return conversationsIn(past.attempts);
  if (Array.isArray(past.steps)) return [callsOfSteps(past.steps)];
  return past.toolsUsed ? [callsOfStep(past, 0)] : [];
}

export interface PastStep {
  input: string;
  toolsUsed: readonly Call[];
  /** Without it, the step counts as answered. */
  status?: string;
  /** The steps before it belong to another conversation. */
  startsAfresh?: boolean;
}

const pastSteps = z.array(
  z.object({
    input: z.string(),
    toolsUsed: calls,
    status: z.string().optional(),
    startsAfresh: z.boolean().optional(),
  }),
);

/** The steps of a result or a chat. Undefined when `past` is neither. */
export function stepsIn(past: unknown): PastStep[] | undefined {
  if (!isObject(past) || !(past.steps || past.toolsUsed)) return undefined;
  return parse(pastSteps, past.steps ?? [past]) as unknown as PastStep[];
}

export const callsOfSteps = (steps: readonly unknown[]): Call[] => steps.flatMap(callsOfStep);

/** A call's id is unique only within its step. */
function callsOfStep(step: unknown, index: number): Call[] {
  const made = parse(calls, isObject(step) ? step.toolsUsed : undefined) as unknown as Call[];
  return made.map((call) => ({
    ...call,
    id: `${index}/${call.id}`,
    parentId: call.parentId && `${index}/${call.parentId}`,
  }));
}
