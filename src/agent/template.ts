/** Prompt templates, in the manner of LangChain's and Langflow's XML agents. */

import { invalid } from '../definitions/errors.ts';
import { reason } from '../definitions/reason.ts';

const ALIASES = { question: 'input', intermediate_steps: 'agent_scratchpad' } as const;
const PLACEHOLDER =
  /\{\{|\}\}|\{(instructions|tools|tool_names|input|chat_history|agent_scratchpad|question|intermediate_steps)\}/g;

export type Variable =
  'instructions' | 'tools' | 'tool_names' | 'input' | 'chat_history' | 'agent_scratchpad';

export interface Template {
  uses(variable: Variable): boolean;
  /** Fills in one pass, so that braces in a value are never taken for a variable. */
  fill(values: Record<Variable, string>): string;
}

const variableOf = (name: string): Variable => ALIASES[name as keyof typeof ALIASES] ?? name;

export function parseTemplate(source: string): Template {
  const used = new Set(
    [...source.matchAll(PLACEHOLDER)].flatMap(([, name]) => (name ? variableOf(name) : [])),
  );
  if (!used.has('tools')) {
    throw invalid(['prompt'], reason('agent.promptLacksTools', { placeholder: '{tools}' }));
  }
  return {
    uses: (variable) => used.has(variable),
    fill: (values) =>
      source.replace(PLACEHOLDER, (written, name?: string) =>
        name ? values[variableOf(name)] : written.charAt(0),
      ),
  };
}
