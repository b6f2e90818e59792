/** Pieces of a generated page. */

export const code = (text: string): string => `\`${text}\``;

/** Help and descriptions are plain text, in which Markdown would find tags, emphasis, links and formulas. */
export const escaped = (text: string): string => text.replace(/[<*$[]|(?<!\w)_/g, '\\$&');

export function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows].map(line).join('\n');
}

export function page(title: string, source: string, blocks: string[]): string {
  const notice = `<!-- Written by "npm run docs" from ${source}. Make changes there. -->`;
  return `${[`# ${title}`, notice, ...blocks].join('\n\n')}\n`;
}
