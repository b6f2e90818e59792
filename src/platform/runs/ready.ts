/** A run that is ready to work on. A worker prepares it once, and again only when its organisation changes. */
import { LRUCache } from 'lru-cache';
import { EnsayoError } from '../../definitions/errors.ts';
import { writeJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import type { Prepared } from '../../evaluation/prepare.ts';
import type { Scenario } from '../../evaluation/scenario.ts';
import type { Platform } from '../platform.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { withLaterSimulations } from './later-simulations.ts';
import type { StoredRun } from './run.ts';
import { prepareSetup, readSetup, sideOf } from './setup.ts';

const MOST_KEPT = 32;
const KEPT_MS = 300_000;

export interface Ready {
  prepared: Prepared;
  scenarios: Scenario[];
}

const kept = new LRUCache<string, { organisation: string; ready: Promise<Ready> }>({
  max: MOST_KEPT,
  ttl: KEPT_MS,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

export function readyRun(platform: Platform, workspace: Workspace, run: StoredRun): Promise<Ready> {
  const organisation = writeJson(workspace.organisation);
  const known = kept.get(run.id);
  if (known?.organisation === organisation) return known.ready;
  const ready = getReady(platform, workspace, run);
  kept.set(run.id, { organisation, ready });
  ready.catch(() => forgetRun(run.id));
  return ready;
}

export function forgetRun(id: string): void {
  kept.delete(id);
}

async function getReady(platform: Platform, workspace: Workspace, run: StoredRun): Promise<Ready> {
  const setup = await readSetup(platform, run.id);
  if (!setup) throw new EnsayoError('damaged_run', reason('runs.noDefinitions'));
  const sides = await prepareSetup(platform, workspace, setup, (evaluation) =>
    withLaterSimulations(platform, workspace, setup.snapshot, evaluation),
  );
  const prepared = sideOf(sides, run.facts.side);
  const scenarios: Scenario[] = [];
  for await (const scenario of prepared.evaluation.scenarios()) scenarios.push(scenario);
  return { prepared, scenarios };
}
