/** Whether a run or a trial may start. A refusal names nothing that its asker may not read. */
import { EnsayoError, invalid } from '../../definitions/errors.ts';
import { reason } from '../../definitions/reason.ts';
import { checkLimits, type RunLimits } from '../../evaluation/refusals.ts';
import type { Actor } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { Refusal } from '../refusal.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { checkAs } from './hidden-tools.ts';
import { type PreparedSides, prepareSetup, type Setup } from './setup.ts';

const MOST_ATTEMPTS = 1_000_000;

export interface RunRequest extends RunLimits {
  repeat: number;
  concurrency: number;
  only?: string[];
}

/** The field of the request that an error with this code is about. */
const FIELDS: Record<string, string> = { strict_refusal: 'strict', no_price: 'budget', usage: 'only' };

function withField(error: unknown): unknown {
  if (!(error instanceof EnsayoError)) return error;
  const field = FIELDS[error.code];
  return field ? new Refusal(422, error.code, error.reason, [field]) : error;
}

export async function admit(
  platform: Platform,
  workspace: Workspace,
  setup: Setup,
  request: RunRequest,
): Promise<PreparedSides> {
  try {
    const sides = await prepareSetup(platform, workspace, setup);
    const { baseline, candidate } = sides;
    const most = Math.floor(MOST_ATTEMPTS / baseline.scenarioCount);
    if (request.repeat > most)
      throw invalid(['repeat'], reason('runs.tooManyAttempts', { limit: MOST_ATTEMPTS, most }));
    checkLimits(candidate ? [baseline, candidate] : [baseline], request);
    return sides;
  } catch (error) {
    throw withField(error);
  }
}

export function admitFor(
  actor: Actor,
  platform: Platform,
  workspace: Workspace,
  setup: Setup,
  request: RunRequest,
): Promise<PreparedSides> {
  return checkAs(actor, workspace, setup, {
    check: (each) => admit(platform, workspace, each, request),
    withheld: ({ code }) => withField(new EnsayoError(code, reason('runs.refusalHidden'))),
  });
}
