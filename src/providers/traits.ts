import type { Model } from '../agent/model.ts';

type Traits = Pick<Model, 'startsInReasoning' | 'price'>;

/** The settings that every provider hands on to the loop. */
export const traitsOf = ({ startsInReasoning, price }: Traits): Traits => ({ startsInReasoning, price });
