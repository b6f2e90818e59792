import { createHash } from 'node:crypto';
import { tally } from '../../unique-names.ts';
import type { Operation } from './operation.ts';

const HASH_LENGTH = 8;

const wordsOf = ({ method, path }: Operation): string =>
  [method.toLowerCase(), ...(path.match(/[a-zA-Z0-9]+/g) ?? [])].join('_');

const hashOf = ({ method, path }: Operation): string =>
  createHash('sha256').update(`${method} ${path}`).digest('hex').slice(0, HASH_LENGTH);

/**
 * Makes a function that gives each of `operations` a name of its own. Their order plays no part: if it did, a
 * reordered document would hand one operation's simulated version to another.
 */
export function namer(operations: readonly Operation[]): (operation: Operation) => string {
  const idUses = tally(operations.map(({ id }) => id));
  const hasOwnId = ({ id }: Operation): boolean => id !== '' && idUses.get(id) === 1;
  const wanted = (operation: Operation): string =>
    hasOwnId(operation) ? operation.id : [operation.id, wordsOf(operation)].filter(Boolean).join('_');
  const uses = tally(operations.map(wanted));

  return (operation) => {
    const name = wanted(operation);
    return hasOwnId(operation) || uses.get(name) === 1 ? name : `${name}_${hashOf(operation)}`;
  };
}
