/** Pieces of a generated page. */

export const code = (text: string): string => `\`${text}\``;

/** Help and descriptions are plain text, in which Markdown would find tags, emphasis, links and formulas. */
export const escaped = (text: string): string => text.replace(/[<*$[]|(?<!\w)_/g, '\\$&');

export const fenced = (language: string, text: string): string => `\`\`\`${language}\n${text}\n\`\`\``;

/** A setting or a flag. */
export interface Item {
  name: string;
  /** The whole of its line in a list. */
  line: string;
  /** Items with the same identity mean the same. One with none is always shown whole. */
  identity?: string;
}

/** Writes the lists of one page. An item is explained where it first occurs, and later lists only point there. */
export function listWriter(): (items: Item[], sectionLink: string) => string[] {
  const explainedIn = new Map<string, string>();
  return (items, sectionLink) => {
    const lines: string[] = [];
    const repeated = new Map<string, string[]>();
    for (const { name, line, identity } of items) {
      const earlier = identity && explainedIn.get(identity);
      if (earlier) {
        repeated.set(earlier, [...(repeated.get(earlier) ?? []), code(name)]);
        continue;
      }
      lines.push(line);
      if (identity) explainedIn.set(identity, sectionLink);
    }
    for (const [link, names] of repeated)
      lines.push(`${names.join(', ')}: see ${link === sectionLink ? 'above' : link}.`);
    return lines.length > 0 ? [lines.map((line) => `- ${line}`).join('\n')] : [];
  };
}

export function page(title: string, source: string, blocks: string[]): string {
  const notice = `<!-- Written by "npm run docs" from ${source}. Make changes there. -->`;
  return `${[`# ${title}`, notice, ...blocks].join('\n\n')}\n`;
}
