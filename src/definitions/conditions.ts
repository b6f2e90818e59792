/** A digest of each thing that a run was made with, so that a comparison of two runs can say what differed. */
import type * as z from 'zod';
import type { conditionsSchema, differenceSchema } from './records/run.ts';

export const ASPECTS = [
  'agent',
  'model',
  'instructions',
  'settings',
  'tools',
  'simulations',
  'judge',
  'user',
  'scenarios',
] as const;

export type Aspect = (typeof ASPECTS)[number];

export type Conditions = z.output<typeof conditionsSchema>;
export type Difference = z.output<typeof differenceSchema>;

export interface Conditioned {
  agent?: string;
  model?: string;
  conditions?: Conditions;
}

/** Where one run has no conditions, only the names of the agent and the model can be compared. */
export function differencesBetween(earlier: Conditioned, later: Conditioned): Difference[] {
  const [before, now] =
    earlier.conditions && later.conditions
      ? [earlier.conditions, later.conditions]
      : [fromNames(earlier), fromNames(later)];
  return ASPECTS.flatMap((what) => {
    const [one, other] = [before[what], now[what]];
    if (!one || !other || one.digest === other.digest) return [];
    return one.name && other.name && one.name !== other.name
      ? { what, before: one.name, now: other.name }
      : { what };
  });
}

const fromNames = ({ agent, model }: Conditioned): Conditions => ({
  ...(agent && { agent: { digest: agent, name: agent } }),
  ...(model && { model: { digest: model, name: model } }),
});
