/** Tango's (1998) score interval for the difference between two paired rates, two-sided at 95%. */
import { Z_95 } from './statistics.ts';

/** Of the candidate against the baseline. With repeats, a scenario may be part of a win or of a loss. */
export interface Pairs {
  wins: number;
  losses: number;
  size: number;
}

const HALVINGS = 60;

/** Each difference is the candidate's pass rate on one scenario, less the baseline's. */
export function pairsOf(differences: readonly number[]): Pairs {
  const sum = differences.reduce((total, difference) => total + difference, 0);
  const squares = differences.reduce((total, difference) => total + difference ** 2, 0);
  const spread = Math.max(squares, Math.abs(sum));
  return { wins: (spread + sum) / 2, losses: (spread - sum) / 2, size: differences.length };
}

/** How many standard errors the result lies above `difference`. It falls as `difference` grows. */
function score({ wins, losses, size }: Pairs, difference: number): number {
  const variance = difference * (1 - difference);
  const b = -wins - losses + (2 * size - wins + losses) * difference;
  const lossRate = (Math.sqrt(Math.max(0, b ** 2 + 8 * size * losses * variance)) - b) / (4 * size);
  const excess = wins - losses - size * difference;
  return excess === 0 ? 0 : excess / Math.sqrt(Math.max(0, size * (2 * lossRate + variance)));
}

export function pairedInterval(pairs: Pairs): [number, number] {
  if (pairs.size === 0) return [-1, 1];
  const estimate = (pairs.wins - pairs.losses) / pairs.size;

  function whereScoreIs(target: number, from: number, to: number): number {
    let [low, high] = [from, to];
    for (let step = 0; step < HALVINGS; step++) {
      const middle = (low + high) / 2;
      if (score(pairs, middle) > target) low = middle;
      else high = middle;
    }
    return (low + high) / 2;
  }

  return [whereScoreIs(Z_95, -1, estimate), whereScoreIs(-Z_95, estimate, 1)];
}
