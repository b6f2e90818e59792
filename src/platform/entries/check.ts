/** Checks an entry by building it, as a project file's are, so that a save and a load refuse the same things. */
import { invalid, mapProblems } from '../../definitions/errors.ts';
import type { Assembly } from '../../project/assemble.ts';
import { Catalogue } from '../../simulation/catalogue.ts';
import { route } from '../../simulation/gate.ts';
import { findSameTool } from '../../simulation/same-tool.ts';
import { type Actor, may } from '../access/roles.ts';
import { checkNotify } from '../notices/check.ts';
import type { Platform } from '../platform.ts';
import { conflict, forbidden } from '../refusal.ts';
import { checkAs } from '../runs/hidden-tools.ts';
import { prepareSetup, setupOf } from '../runs/setup.ts';
import { checkSchedule } from '../schedules/keep.ts';
import { assemble } from '../workspace/assembly.ts';
import { snapshotOf } from '../workspace/snapshot.ts';
import { actionNamesOf, namesProvidedBy, type Workspace } from '../workspace/workspace.ts';
import { checkAsWritten } from './check-written.ts';
import { type Entry, keyOf } from './entry.ts';
import { checkFixedResponses } from './fixed-responses.ts';
import { KINDS } from './kinds.ts';
import { valueAt } from './paths.ts';

/** `workspace` holds the entry already. Gives the warnings. */
export async function checkEntry(
  platform: Platform,
  workspace: Workspace,
  entry: Entry,
  actor: Actor,
): Promise<string[]> {
  checkSchedule(entry);
  const undeliverable = checkNotify(entry, workspace);
  try {
    const snapshot = snapshotOf(workspace, [entry]);
    const assembly = await assemble(platform, workspace, snapshot);
    checkAsWritten(entry, assembly, actor);
    if (entry.kind === 'evaluations') await checkEvaluation(platform, workspace, entry, actor);
    checkOtherTools(entry, assembly);
    return [...undeliverable, ...(await checkFixedResponses(entry, assembly, workspace, actor))];
  } catch (error) {
    // The entry is the whole body of the request, so its own faults need no way to it.
    throw mapProblems(error, (problem) => {
      const [kind, name, ...rest] = problem.path;
      return kind === entry.kind && name === entry.name ? { ...problem, path: rest } : problem;
    });
  }
}

async function checkEvaluation(
  platform: Platform,
  workspace: Workspace,
  entry: Entry,
  actor: Actor,
): Promise<void> {
  await checkAs(actor, workspace, setupOf(workspace, entry, {}), {
    check: (setup) => prepareSetup(platform, workspace, setup),
    withheld: () =>
      invalid(
        [],
        'It cannot be saved, for a reason that lies in a tool which you may not read. Ask an admin.',
      ),
  });
}

/** A rehearsal checks this again, since the other tool may be changed later. */
function checkOtherTools(entry: Entry, { tools }: Assembly): void {
  const own = new Set(namesProvidedBy(entry));
  const { find, entriesFor } = new Catalogue(tools);
  const rules = { overrides: new Map(), leaveOut: new Set<string>(), trial: false, find, entriesFor };
  const bad = findSameTool(
    route(
      tools.filter(({ name }) => own.has(name)),
      rules,
    ),
  );
  if (!bad || !own.has(bad.tool)) return;
  if (entry.kind !== 'connectors') throw invalid(['simulation'], bad.message);
  const action = entry.source?.actions[actionNamesOf(entry).indexOf(bad.tool)]?.name ?? '';
  const path = ['actions', action, 'simulation'];
  throw invalid(valueAt(entry.settings, path) ? path : ['defaultSimulation'], bad.message);
}

/** A tool may replace a built-in one. Any other clash of names is refused. */
export function checkNames(workspace: Workspace, entry: Entry): void {
  if (entry.kind === 'builtins') return;
  const path = [entry.kind === 'connectors' ? 'prefix' : 'name'];
  for (const name of new Set(namesProvidedBy(entry))) {
    const holder = workspace.providerOf(name)?.entry;
    if (!holder || holder.id === entry.id || (holder.kind === 'builtins' && entry.kind === 'tools')) continue;
    const message = `The name "${name}" is taken by the ${KINDS[holder.kind].noun} "${holder.name}". Choose another ${path[0]}.`;
    throw holder.kind === 'builtins' ? invalid(path, message) : conflict(message, path);
  }
}

/**
 * A new tool takes the place of the built-in one of its name in every agent, without its simulated version. Where
 * that changes anything, it is an admin's decision. Gives the warnings.
 */
export function checkReplacement(workspace: Workspace, entry: Entry, actor: Actor): string[] {
  if (entry.kind === 'builtins' && workspace.find('tools', entry.name))
    return [
      `The organisation's own tool "${entry.name}" replaces this built-in one, so this has no effect. Change that tool instead.`,
    ];
  const builtin = entry.kind === 'tools' ? workspace.providerOf(entry.name)?.entry : undefined;
  if (builtin?.kind !== 'builtins') return [];
  const isUsed = workspace.entries.some(({ pins }) => keyOf(builtin) in pins);
  if (!isUsed && builtin.settings.simulation === undefined) return [];
  const effect = `This replaces the built-in tool "${entry.name}" in every agent, and does not take over its simulated version.`;
  if (may(actor, 'administer')) return [effect];
  throw forbidden(`${effect} Choose another name, or ask an admin.`, ['name']);
}
