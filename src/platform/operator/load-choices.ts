/** Which entries of the operator's project a load saves, and why it leaves the others. */
import { isDeepStrictEqual } from 'node:util';
import type { LockedConnector } from '../../definitions/connector.ts';
import { writeJson } from '../../definitions/json.ts';
import { wildcard } from '../../definitions/wildcard.ts';
import { type Entry, keyOf } from '../entries/entry.ts';
import { referencesOf } from '../entries/references.ts';
import type { Save } from '../entries/save.ts';
import type { Sealer } from '../store/sealing.ts';
import { namesProvidedBy, type Workspace } from '../workspace/workspace.ts';
import type { ProjectEntry } from './read-project.ts';

/** For each entry that has ever been loaded, by key: a hash of what the files last said of it. */
export type Ledger = Record<string, string>;

/** The hash uses the store's key, since a secret in the value could otherwise be guessed from it. */
const keyedHashOf = (value: unknown, sealer: Sealer): string => sealer.hash(`loaded ${writeJson(value)}`);

export const ledgerLine = (entry: ProjectEntry, sealer: Sealer): [string, string] => [
  keyOf(entry),
  keyedHashOf(entry.written, sealer),
];

export function saveOf(entry: ProjectEntry, earlier: Entry | undefined, sealer: Sealer): Save {
  const { kind, name, written, settings, variables } = entry;
  const loaded = keyedHashOf([written, settings], sealer);
  const source = versionOf(entry, earlier?.source);
  return { kind, name, settings, content: { loaded, variables, source, subscription: undefined } };
}

/** Its number only ever rises, whatever the lock file says. */
function versionOf({ source }: ProjectEntry, earlier: LockedConnector | undefined): Entry['source'] {
  if (!source || !earlier) return source;
  const isSame = isDeepStrictEqual(source.actions, earlier.actions);
  return { ...source, version: isSame ? earlier.version : Math.max(source.version, earlier.version + 1) };
}

export function chooseSaves(
  entries: readonly ProjectEntry[],
  workspace: Workspace,
  ledger: Ledger,
  sealer: Sealer,
): { saves: Save[]; skipped: string[] } {
  const saves: Save[] = [];
  const skipped: string[] = [];
  const unchanged: [Entry, Save][] = [];
  const added: ProjectEntry[] = [];
  for (const entry of entries) {
    const [key, hash] = ledgerLine(entry, sealer);
    const found = workspace.find(entry.kind, entry.name);
    // A built-in tool is there before anyone has saved it.
    const earlier = found?.revision ? found : undefined;
    const save = saveOf(entry, earlier, sealer);
    if (earlier && !earlier.loaded) skipped.push(`${key} was saved in the app, and is left as it is there.`);
    else if (!earlier && ledger[key] === hash) skipped.push(`${key} was deleted in the app, and stays so.`);
    else if (earlier && isLoaded(earlier, save)) unchanged.push([earlier, save]);
    else {
      saves.push(save);
      if (!earlier || entry.source) added.push(entry);
    }
  }
  const renewed = unchanged.filter(([earlier]) => namesAnyOf(earlier, added));
  return { saves: [...saves, ...renewed.map(([, save]) => save)], skipped };
}

/** Equal settings are not enough: another value of a variable, or another release, may make more of them secret. */
const isLoaded = ({ loaded, variables = [] }: Entry, { content }: Save): boolean =>
  loaded === content?.loaded && (content?.variables ?? []).every((variable) => variables.includes(variable));

/** An entry is tied to what existed when it was saved, so it must be saved again when the project adds something that it names. */
function namesAnyOf(entry: Entry, added: readonly ProjectEntry[]): boolean {
  const names = added.flatMap(namesProvidedBy);
  return referencesOf(entry).some(({ name }) => names.some((each) => wildcard(name).test(each)));
}
