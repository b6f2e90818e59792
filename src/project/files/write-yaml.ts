import { Scalar, type ScalarTag, stringify, type ToStringOptions } from 'yaml';
import { LongDecimal } from '../../definitions/numbers.ts';

const longDecimal: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof LongDecimal,
  resolve: (digits) => new LongDecimal(digits),
  stringify: ({ value }) => String(value),
};

/** YAML with no aliases and no folded lines, in which every number keeps its digits. */
export const writeYaml = (value: unknown, options?: ToStringOptions): string =>
  stringify(value, (_key, item) => (item instanceof LongDecimal ? new Scalar(item) : item), {
    lineWidth: 0,
    aliasDuplicateObjects: false,
    customTags: [longDecimal],
    ...options,
  });
