import { createHash } from 'node:crypto';

interface Named {
  /** Empty when the operation has none. */
  id: string;
  method: string;
  path: string;
}

const HASH_LENGTH = 8;

const wordsOf = ({ method, path }: Named): string =>
  [method.toLowerCase(), ...(path.match(/[a-zA-Z0-9]+/g) ?? [])].join('_');

const hashOf = ({ method, path }: Named): string =>
  createHash('sha256').update(`${method} ${path}`).digest('hex').slice(0, HASH_LENGTH);

function tally(names: string[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
  return uses;
}

/**
 * Makes a function that gives each of `operations` a name of its own. Their order plays no part: if it did, a
 * reordered document would hand one operation's simulated version to another.
 */
export function namer(operations: readonly Named[]): (operation: Named) => string {
  const idUses = tally(operations.map(({ id }) => id));
  const hasOwnId = ({ id }: Named): boolean => id !== '' && idUses.get(id) === 1;
  const wanted = (operation: Named): string =>
    hasOwnId(operation) ? operation.id : [operation.id, wordsOf(operation)].filter(Boolean).join('_');
  const uses = tally(operations.map(wanted));

  return (operation) => {
    const name = wanted(operation);
    return hasOwnId(operation) || uses.get(name) === 1 ? name : `${name}_${hashOf(operation)}`;
  };
}

/** Adds to `taken`, and gives, the first of `name`, `name_2`, `name_3`… that is not in it. */
export function claim(name: string, taken: Set<string>): string {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name}_${number}`;
  taken.add(free);
  return free;
}
