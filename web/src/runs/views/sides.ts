/** What the two sides of a trial are called. */
import type { ShownRun, Side } from './shown.ts';

export const SIDES = { baseline: 'Baseline', candidate: 'Candidate' } as const;

type Contenders = Record<Side, Pick<ShownRun, 'agent' | 'model'>> & { model?: string };

/** A side's agent and model. A candidate's model goes by the name under which it was chosen. */
export const contenderOf = (trial: Contenders, side: Side): string =>
  [trial[side].agent, (side === 'candidate' && trial.model) || trial[side].model].filter(Boolean).join(' · ');
