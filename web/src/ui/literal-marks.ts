/**
 * A remark plugin that keeps the characters which Markdown would take for marks, though their writer meant them:
 * those of `2*3*4`, `__init__`, `count(*)` or `\\server\share`. Showing a stray asterisk is better than changing a value.
 */

interface Node {
  type: string;
  value?: string;
  ordered?: boolean | null;
  children?: Node[];
  data?: object;
  position?: { start: { offset?: number }; end: { offset?: number } };
}

/** What an asterisk touches in a formula, a pattern or a path. Scripts that have no spaces are left out. */
const BEFORE_OPERATOR = /[\p{sc=Latin}\p{sc=Greek}\d)\]/\\.=^]/u;
const AFTER_OPERATOR = /[\p{sc=Latin}\p{sc=Greek}\d(/]/u;
const IN_PATTERN = /^\*+[/.,)]|[/(\\]\*+$/;

export function literalMarks(this: { data(): object }): (tree: Node, file: { value: unknown }) => void {
  const settings: { micromarkExtensions?: object[] } = this.data();
  // Each of these drops or replaces characters.
  const disable = { null: ['characterEscape', 'characterReference', 'definition'] };
  settings.micromarkExtensions = [...(settings.micromarkExtensions ?? []), { disable }];
  return (tree, { value }) => void restore(tree, String(value));
}

/** Gives what stands in place of `node`. */
function restore(node: Node, source: string): Node[] {
  if (!node.children) return [node];
  node.children = node.children.flatMap((child) => restore(child, source));
  if (node.ordered) for (const item of node.children) keepNumber(item, source);
  if (node.type !== 'emphasis' && node.type !== 'strong') return [node];

  const [start = 0, end = 0] = [node.position?.start.offset, node.position?.end.offset];
  const written = source.slice(start, end);
  const isMeant =
    written.startsWith('*') &&
    !BEFORE_OPERATOR.test(source.charAt(start - 1)) &&
    !AFTER_OPERATOR.test(source.charAt(end)) &&
    !IN_PATTERN.test(written);
  if (isMeant) return [node];
  const mark = { type: 'text', value: written.slice(0, node.type === 'strong' ? 2 : 1) };
  return [mark, ...node.children, { ...mark }];
}

/** A browser would count on from the first item, whatever the others say. */
function keepNumber(item: Node, source: string): void {
  const start = item.position?.start.offset ?? 0;
  item.data = { hProperties: { value: Number.parseInt(source.slice(start, start + 12), 10) } };
}
