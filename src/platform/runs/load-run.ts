/** What a worker needs in memory to work on a run. It is loaded once, and again only if the organisation changes. */
import { LRUCache } from 'lru-cache';
import { EnsayoError } from '../../definitions/errors.ts';
import { writeJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import type { Comparison } from '../../evaluation/changes.ts';
import { compareWithHistory } from '../../evaluation/history.ts';
import type { Prepared } from '../../evaluation/prepare.ts';
import type { Scenario } from '../../evaluation/scenario.ts';
import type { Platform } from '../platform.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { runsBefore } from './history.ts';
import { withLaterSimulations } from './later-simulations.ts';
import type { StoredRun } from './run.ts';
import { prepareSetup, readSetup, sideOf } from './setup.ts';

const MOST_KEPT = 32;
const KEPT_MS = 300_000;

export interface LoadedRun {
  prepared: Prepared;
  scenarios: Scenario[];
  /** Whether the scenario passed in the baseline. That run is read when this is first asked. */
  passedBefore(scenario: string): Promise<boolean>;
}

const kept = new LRUCache<string, { organisation: string; loaded: Promise<LoadedRun> }>({
  max: MOST_KEPT,
  ttl: KEPT_MS,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

export function loadRun(platform: Platform, workspace: Workspace, run: StoredRun): Promise<LoadedRun> {
  const organisation = writeJson(workspace.organisation);
  const known = kept.get(run.id);
  if (known?.organisation === organisation) return known.loaded;
  const loaded = prepareRun(platform, workspace, run);
  kept.set(run.id, { organisation, loaded });
  loaded.catch(() => forgetRun(run.id));
  return loaded;
}

export function forgetRun(id: string): void {
  kept.delete(id);
}

async function prepareRun(platform: Platform, workspace: Workspace, run: StoredRun): Promise<LoadedRun> {
  const setup = await readSetup(platform, run.id);
  if (!setup) throw new EnsayoError('damaged_run', reason('runs.noDefinitions'));
  const sides = await prepareSetup(platform, workspace, setup, (evaluation) =>
    withLaterSimulations(platform, workspace, setup.snapshot, evaluation),
  );
  const prepared = sideOf(sides, run.header.side);
  const scenarios: Scenario[] = [];
  for await (const scenario of prepared.evaluation.scenarios()) scenarios.push(scenario);
  let comparison: Promise<Comparison | undefined> | undefined;
  async function passedBefore(scenario: string): Promise<boolean> {
    comparison ??= compareWithHistory(() => runsBefore(platform.db, run)).catch((error: unknown) => {
      comparison = undefined;
      throw error;
    });
    return (await comparison)?.passedBefore(scenario) ?? false;
  }
  return { prepared, scenarios, passedBefore };
}
