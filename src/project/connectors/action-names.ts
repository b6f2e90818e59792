import { createHash } from 'node:crypto';
import { tally } from '../../integrations/unique-names.ts';

const LONGEST = 64;
const HASH_LENGTH = 8;

/** The tool's name for each action's own name. Each fits every provider, is unique, and is the same each time. */
export function toolNames(prefix: string, actions: readonly { name: string }[]): Map<string, string> {
  const plain = (name: string): string => (prefix + name).replace(/[^\w-]/g, '_').replace(/^(?=[\d-])/, '_');
  const uses = tally(actions.map(({ name }) => plain(name)));

  function toolName(name: string): string {
    const wanted = plain(name);
    const isStillItself = wanted === prefix + name || (uses.get(wanted) === 1 && /[a-z0-9]/i.test(name));
    if (wanted.length <= LONGEST && isStillItself) return wanted;
    const hash = createHash('sha256').update(name).digest('hex').slice(0, HASH_LENGTH);
    return `${wanted.slice(0, LONGEST - HASH_LENGTH - 1)}_${hash}`;
  }

  return new Map(actions.map(({ name }) => [name, toolName(name)]));
}
