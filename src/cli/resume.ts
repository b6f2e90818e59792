/** Whether a saved run may go on with the flags and the project as they now are. */

import { isDeepStrictEqual } from 'node:util';
import { shownNameOf } from '../agent/model.ts';
import { type Aspect, differencesBetween } from '../definitions/conditions.ts';
import { EnsayoError } from '../definitions/errors.ts';
import { aspectName } from '../definitions/findings/changes.ts';
import { nameList } from '../definitions/names.ts';
import { english } from '../definitions/reason.ts';
import { conditionsOf, scenarioDigestOf } from '../evaluation/conditions.ts';
import type { Prepared } from '../evaluation/prepare.ts';
import { NumberedRows } from '../evaluation/row-name.ts';
import { type HeaderLine, linesOf, type SavedFlags } from '../reports/runs/run-lines.ts';

const refusal = ({ id }: HeaderLine, reason: string): EnsayoError =>
  new EnsayoError(
    'cannot_resume',
    `The run ${id} cannot be resumed: ${reason}, or start a new run without --resume.`,
  );

/** A run goes on as it was asked for. Only its budget may change. */
export function resumedRequest(
  header: HeaderLine,
  asked: SavedFlags,
  repeat: number | undefined,
): SavedFlags {
  const { request } = header;
  const flags = {
    '--repeat': [repeat, header.repeat],
    '--only': [asked.only, request.only],
    '--baseline': [asked.baseline, request.baseline],
    '--failed': [asked.failedIn && true, request.failedIn && true],
  };
  for (const [flag, [now, before]] of Object.entries(flags)) {
    if (now !== undefined && !isDeepStrictEqual(now, before))
      throw refusal(header, `it was not started with this ${flag}. Leave that out`);
  }
  return { ...request, budget: asked.budget ?? request.budget };
}

/**
 * Refuses a run that has begun a scenario which is gone. Its results would count in the pass rate, and if it is there
 * under another name, its real calls would be made again. Also refuses one with results of a scenario that has been edited.
 */
export async function checkScenarios(
  header: HeaderLine,
  path: string,
  { evaluation }: Prepared,
): Promise<void> {
  const gone = new Set<string>();
  const digests = new Map<string, string | undefined>();
  const edited: string[] = [];
  const numbered = new NumberedRows();
  for (const { line } of linesOf(path)) {
    if (line.type === 'attempt') {
      numbered.note(line);
      digests.set(line.scenario, line.scenarioDigest);
    }
    if (line.type === 'attempt' || line.type === 'claim') gone.add(line.scenario);
  }
  for await (const scenario of evaluation.scenarios()) {
    const { name } = scenario;
    const digest = digests.get(name);
    if (digest !== undefined && digest !== scenarioDigestOf(scenario)) edited.push(name);
    gone.delete(name);
    gone.delete(numbered.storedName(name));
  }
  if (gone.size > 0)
    throw refusal(
      header,
      `it has results of ${english(nameList([...gone]))}, which the evaluation no longer has. Put that back`,
    );
  if (edited.length > 0)
    throw refusal(header, `its results of ${english(nameList(edited))} are from before an edit. Undo that`);
}

export function checkResumable(header: HeaderLine, prepared: Prepared): void {
  const { evaluation, unsafeTools, isReplay } = prepared;
  if (header.model !== shownNameOf(evaluation.agent.model))
    throw refusal(header, `it was started on the model "${header.model}". Use that one`);
  if (isReplay !== (header.replayed ?? false))
    throw refusal(header, `it was started ${isReplay ? 'without' : 'with'} --replay. Do the same`);
  const { tools, overrides } = header.plan;
  const wasReal = new Set([...tools, ...overrides].flatMap(({ tool, mayWrite }) => (mayWrite ? tool : [])));
  const nowReal = unsafeTools.filter((tool) => !wasReal.has(tool));
  if (nowReal.length > 0) {
    throw refusal(
      header,
      `it would now really call ${english(nameList(nowReal))}, which its plan did not. Give each a simulated version`,
    );
  }
  const allowed = allowedChanges(header, prepared);
  const changed = differencesBetween(header, { conditions: conditionsOf(prepared) }).flatMap(({ what }) =>
    allowed.includes(what) ? [] : english(aspectName(what)),
  );
  if (changed.length > 0)
    throw refusal(header, `there has been a change to ${changed.join(' and ')} since it started. Undo that`);
}

/**
 * What may differ from when the run started. Scenarios may, since `checkScenarios` compares them one by one. So may
 * whatever changes because a tool is now simulated or left out.
 */
function allowedChanges(header: HeaderLine, { plan }: Prepared): Aspect[] {
  const answers = new Map(plan.tools.map(({ tool, answeredBy }) => [tool, answeredBy]));
  const rerouted = header.plan.tools.filter(
    ({ tool, answeredBy }) => (answers.get(tool) ?? answeredBy) !== answeredBy,
  );
  if (rerouted.length === 0) return ['scenarios'];
  // Of the real tools, only an agent has no `mayWrite`.
  const hadAgent = rerouted.some(
    ({ answeredBy, mayWrite }) => answeredBy === 'real' && mayWrite === undefined,
  );
  return [
    'scenarios',
    'tools',
    'simulations',
    ...(hadAgent ? (['model', 'instructions', 'settings'] as const) : []),
  ];
}
