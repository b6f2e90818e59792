/** Messages about names: a list of them, and one that does not exist. */
import { distance } from 'fastest-levenshtein';
import type { nouns } from './messages/nouns.ts';
import { type Reason, type ReasonOrText, reason } from './reason.ts';
import { head, quote } from './text.ts';

const LONGEST_NAME = 80;
export const MOST_LISTED = 20;

export type Noun = keyof typeof nouns extends `noun.${infer Name}` ? Name : never;

export const nounFor = (noun: Noun): Reason => ({ code: `noun.${noun}` });

export function nameList(names: readonly ReasonOrText[]): Reason {
  const items = names.slice(0, MOST_LISTED);
  const count = names.length - MOST_LISTED;
  return count > 0 ? reason('text.longList', { items, count }) : reason('text.list', { items });
}

/** The valid name that `name` may be a misspelling of. */
export function nearestName(name: string, valid: Iterable<string>): string | undefined {
  const plain = (text: string): string =>
    head(text, LONGEST_NAME)
      .toLowerCase()
      .replace(/[\s_-]/g, '');
  const typed = plain(name);
  const [nearest] = [...valid]
    .map((candidate) => ({ candidate, edits: distance(typed, plain(candidate)) }))
    .sort((one, other) => one.edits - other.edits);
  return nearest && nearest.edits <= Math.max(2, typed.length / 2) ? nearest.candidate : undefined;
}

/** What to write in place of a name that does not exist: the nearest valid one, or else all of them. */
export function suggestName(name: string, valid: Iterable<string>): Reason {
  const names = [...new Set(valid)];
  if (names.length === 0) return reason('text.noneDefined');
  const nearest = nearestName(name, names);
  if (nearest === undefined) return reason('text.chooseOne', { names: nameList(names) });
  return reason('text.didYouMean', { name: nearest });
}

export function noSuchName(noun: Noun, name: string, valid: Iterable<string>): Reason {
  const advice = suggestName(name, valid);
  return reason('text.noSuchName', { noun: nounFor(noun), name: quote(name, LONGEST_NAME), advice });
}
