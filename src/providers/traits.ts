import type { Model } from '../agent/model.ts';
import type { ModelDefinition } from '../definitions/model.ts';

/** The settings that every provider hands on to the loop. */
export const traitsOf = ({
  startsInReasoning,
  price,
}: ModelDefinition): Pick<Model, 'startsInReasoning' | 'price'> => ({
  startsInReasoning,
  price,
});
