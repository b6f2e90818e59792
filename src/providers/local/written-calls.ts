/** The calls in the text of a reply, with where each value stands, for the checks that may hold a call back. */
import type { ToolSpec } from '../../agent/model.ts';

export interface LocatedCall {
  tool: ToolSpec;
  /** Each text and number, with the key that it follows and its offset in the reply. */
  values: { argument: string; text: string; start: number }[];
}

/** A tool's name in its tag, or a JSON string with the colon that makes it a key, or a number. */
const PARTS = /<tool>(?<tag>[\w-]+)<\/tool>|"(?<text>(?:[^"\\]|\\.)*)"(?<colon>\s*:)?|-?\d[\d.]*/g;

/** It knows the forms that the grammar covers: XML, and JSON in `<tool_call>`. */
export function callsIn(reply: string, tools: readonly ToolSpec[]): LocatedCall[] {
  const from = reply.indexOf('<tool', reply.indexOf('</think>'));
  if (from < 0) return [];
  const calls: LocatedCall[] = [];
  let argument = '';
  for (const { 0: written, index, groups: { tag, text, colon } = {} } of reply.slice(from).matchAll(PARTS)) {
    const tool = tools.find(({ name }) => name === (tag ?? (argument === 'name' && !colon && text)));
    if (tool) {
      calls.push({ tool, values: [] });
      argument = '';
    } else if (colon) argument = text ?? '';
    else {
      const start = from + index + (text === undefined ? 0 : 1);
      calls.at(-1)?.values.push({ argument, text: text ?? written, start });
    }
  }
  return calls;
}
