import { Shape } from '../../agent/shape.ts';
import type { Tool } from '../../agent/tool.ts';
import { inline, type Palette } from '../../reports/text-report.ts';
import type { Handler } from '../command.ts';
import { openToRead } from '../open.ts';

export const handler: Handler = async ({ options, terminal }) => {
  const all = (await openToRead(options, terminal)).assembly.tools;
  terminal.printJsonOr({ items: all.map(asItem) }, ...all.flatMap((tool) => describe(tool, terminal.paint)));
};

const asItem = (tool: Tool): object => ({
  name: tool.name,
  description: tool.description,
  input: tool.input?.json ?? null,
  builtin: tool.builtin ?? false,
  readOnly: tool.readOnly ?? false,
  claimsReadOnly: tool.claimsReadOnly,
  approval: tool.approval ?? false,
  simulation: tool.simulation?.type ?? 'none',
});

function describe(tool: Tool, paint: Palette): string[] {
  const shape = tool.input && Shape.of(tool.input.json);
  const takes = shape?.propertyNames
    .map((name) => (shape.required.includes(name) ? name : `${name}?`))
    .join(', ');
  const traits = [
    tool.builtin && 'built-in',
    tool.executor && 'agent',
    tool.readOnly ? 'read-only' : tool.claimsReadOnly && 'read-only by its own claim',
    tool.approval && 'needs approval',
    tool.simulation ? paint.cyan('has a simulated version') : paint.yellow('no simulated version'),
  ];
  return [
    `${paint.bold(tool.name)}(${inline(takes ?? 'text')})  ${traits.filter(Boolean).join(', ')}`,
    ...(tool.description ? [`  ${paint.dim(inline(tool.description))}`] : []),
  ];
}
