import { failure } from '../../../definitions/failures.ts';

/** The number by which a GGUF file says how most of its weights are stored. */
export const FILE_TYPES = { Q8_0: 7, Q4_0: 2, F16: 1 };

export type Quantisation = keyof typeof FILE_TYPES;

export const DEFAULT_QUANTISATION: Quantisation = 'Q8_0';
const QUANTISATIONS = Object.keys(FILE_TYPES) as Quantisation[];

export function quantisationNamed(name: string = DEFAULT_QUANTISATION): Quantisation {
  const quantisation = QUANTISATIONS.find((known) => known === name.toUpperCase());
  if (quantisation) return quantisation;
  throw failure('local.noSuchQuantisation', { name, names: QUANTISATIONS });
}
