import { english, type ReasonOrText } from '../definitions/reason.ts';

export const withWarnings = (all: ReasonOrText[]): { warnings: string[]; warningsData: ReasonOrText[] } => ({
  warnings: all.map(english),
  warningsData: all,
});
