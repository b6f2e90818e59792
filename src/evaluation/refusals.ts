/** What keeps a prepared run from starting. */
import { EnsayoError } from '../definitions/errors.ts';
import { nameList } from '../definitions/names.ts';
import { reason, sentences } from '../definitions/reason.ts';
import type { Prepared } from './prepare.ts';

/** A run is strict if either these or its evaluation say so. This `budget` replaces the evaluation's. */
export interface RunLimits {
  strict?: boolean;
  budget?: number;
}

/** Throws unless each of these runs can keep to the limits. */
export function checkLimits(runs: readonly Prepared[], { strict, budget }: RunLimits): void {
  for (const run of runs) {
    const hasBudget = (budget ?? run.evaluation.budget) !== undefined;
    const refusal = strictRefusal(run, strict) ?? (hasBudget && priceRefusal(run));
    if (refusal) throw refusal;
  }
}

/** A strict rehearsal does not start if it would really call a tool that may write. */
export function strictRefusal(
  { evaluation, unsafeTools, plan, isReplay }: Prepared,
  strict = false,
): EnsayoError | undefined {
  if (!(strict || evaluation.strict) || unsafeTools.length === 0) return undefined;
  const hasClaims = plan.tools.some(({ mayWrite, claimsReadOnly }) => mayWrite && claimsReadOnly);
  const message = sentences(
    reason(isReplay ? 'runs.strictRefusalInReplay' : 'runs.strictRefusal', { names: nameList(unsafeTools) }),
    reason('runs.strictAdvice'),
    hasClaims && reason('runs.trustReadOnlyAdvice'),
  );
  return new EnsayoError('strict_refusal', message);
}

/** A model with no price would spend without being counted. */
function priceRefusal({ models }: Prepared): EnsayoError | undefined {
  if (models.length === 0) return new EnsayoError('no_price', reason('runs.agentReportsNoCost'));
  const unpriced = models.find(({ price }) => !price);
  return unpriced && new EnsayoError('no_price', reason('runs.modelHasNoPrice', { name: unpriced.name }));
}
