import type { Model } from '../agent/model.ts';
import { toJson } from '../definitions/json.ts';

type Given = Pick<Model, 'startsInReasoning' | 'price'>;

/** The settings that can change a reply, unlike the model's address, keys and price. */
const SHAPE_A_REPLY = [
  'provider',
  'temperature',
  'maxTokens',
  'contextTokens',
  'startsInReasoning',
  'grammar',
  'minConfidence',
  'extraBody',
  'providerOptions',
];

/** The settings that every provider hands on to the loop, and to a replay. */
export function traitsOf(definition: Given): Given & Pick<Model, 'settings'> {
  const { startsInReasoning, price } = definition;
  const settings = SHAPE_A_REPLY.map((key) => [key, Reflect.get(definition, key)]);
  return { startsInReasoning, price, settings: toJson(Object.fromEntries(settings)) };
}
