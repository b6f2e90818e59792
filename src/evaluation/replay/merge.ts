/** Makes the replay file from the journals of a recording, and from what the file held before. */
import { existsSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import type { Secrets } from '../../agent/secrets.ts';
import { writeJson } from '../../definitions/json.ts';
import { type Exchange, hideInExchange } from './exchange.ts';
import type { AttemptLabel, AttemptRecording } from './format.ts';
import { ReplayReader, type SavedAttempt } from './reader.ts';
import { hideInCall, type SavedCall } from './saved-call.ts';
import { ReplayWriter } from './writer.ts';

export interface Merge {
  /** Oldest first. */
  journals: string[];
  /** Whether a scenario that was not recorded this time is no longer wanted. */
  isGone(label: AttemptLabel): boolean;
  secrets: Secrets;
  /** Another file to write, so that the replay file stays as it is. */
  to?: string;
}

type Found = SavedAttempt & { source: ReplayReader };

/** Undefined when there is nothing to keep. A file that is no replay file is refused, and so never overwritten. */
export const openEarlier = (path: string): ReplayReader | undefined =>
  existsSync(path) && statSync(path).size > 0 ? new ReplayReader(path) : undefined;

/** The file is replaced in one move, so it is always either the earlier one or the new one. */
export function mergeInto(path: string, { journals, isGone, secrets, to = path }: Merge): void {
  const target = existsSync(to) ? realpathSync(to) : to;
  const draft = `${target}.${process.pid}.tmp`;
  const writer = new ReplayWriter(draft);
  const parts: ReplayReader[] = [];
  let earlier: ReplayReader | undefined;
  try {
    earlier = openEarlier(path);
    for (const journal of journals) parts.push(new ReplayReader(journal, { isJournal: true }));
    const keys = new Set([earlier, ...parts].flatMap((source) => [...(source?.scenarios.keys() ?? [])]));
    for (const key of [...keys].sort()) {
      const recorded = parts.map((part) => foundIn(part, key)).reduce(overlaid, []);
      for (const attempt of toKeep(recorded, earlier ? foundIn(earlier, key) : [], isGone)) {
        writer.add(attempt.label, forFile(attempt.source.recordingOf(attempt), secrets));
      }
    }
    writer.end();
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  } finally {
    for (const file of [writer, earlier, ...parts]) file?.close();
  }
  renameSync(draft, target);
}

const foundIn = (source: ReplayReader, key: string): Found[] =>
  (source.scenarios.get(key) ?? []).map((attempt) => ({ ...attempt, source }));

/** A repeat that was run again replaces its earlier recording, and the retry of that. */
const overlaid = (older: Found[], newer: Found[]): Found[] => [
  ...older.filter(({ label }) => !newer.some((each) => each.label.repeat === label.repeat)),
  ...newer,
];

/** If the model was down or the attempt was stopped, the scenario keeps the replies that it had before. */
function toKeep(recorded: Found[], before: Found[], isGone: Merge['isGone']): Found[] {
  if (recorded.length === 0) return before.filter(({ label }) => !isGone(label));
  const whole = recorded.filter(({ hasFailed }) => !hasFailed);
  const attempts = whole.length === recorded.length ? whole : overlaid(overlaid(recorded, before), whole);
  const rank = ({ label }: Found): number => label.repeat * 2 + (label.retry ? 1 : 0);
  return attempts.sort((a, b) => rank(a) - rank(b));
}

/** Secrets are hidden again, since one may have been learned after the reply that holds it. */
function forFile(recording: AttemptRecording, secrets: Secrets): AttemptRecording {
  const exchanges = recording.exchanges.map((each) => hideInExchange(each, secrets));
  const calls = recording.calls.map((each) => hideInCall(each, secrets));
  return { exchanges: inFixedOrder(exchanges, keyOfExchange), calls: inFixedOrder(calls, keyOfCall) };
}

/** Sorts by what was asked, not by when. Equal requests keep their order. */
function inFixedOrder<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ item }) => item);
}

/** Sorted by this key, a request follows the one that it has most in common with, which keeps the file small. */
function keyOfExchange({ request: { messages, prompt, setup } }: Exchange): string {
  return `${messages.map((message) => writeJson(message)).join('')}\n${writeJson([prompt, setup])}`;
}

const keyOfCall = ({ tool, input }: SavedCall): string => writeJson([tool, input]);
