import { shortHash, tally } from '../../integrations/unique-names.ts';

const LONGEST = 64;

/** The tool's name for each action's own name. Each fits every provider, is unique, and is the same each time. */
export function toolNames(prefix: string, actions: readonly { name: string }[]): Map<string, string> {
  const plain = (name: string): string => (prefix + name).replace(/[^\w-]/g, '_').replace(/^(?=[\d-])/, '_');
  const uses = tally(actions.map(({ name }) => plain(name)));

  function toolName(name: string): string {
    const wanted = plain(name);
    const isStillItself = wanted === prefix + name || (uses.get(wanted) === 1 && /[a-z0-9]/i.test(name));
    if (wanted.length <= LONGEST && isStillItself) return wanted;
    const ending = `_${shortHash(name)}`;
    return wanted.slice(0, LONGEST - ending.length) + ending;
  }

  return new Map(actions.map(({ name }) => [name, toolName(name)]));
}
