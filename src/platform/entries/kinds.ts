/** The kinds of thing that an organisation defines. Those of a project file have the schemas of its sections. */
import * as z from 'zod';
import { type BuiltinName, builtinSettings } from '../../definitions/builtins.ts';
import { connector } from '../../definitions/connector.ts';
import { employee } from '../../definitions/employee.ts';
import { evaluation } from '../../definitions/evaluation.ts';
import { model } from '../../definitions/model.ts';
import { type Noun, nounFor } from '../../definitions/names.ts';
import { settings } from '../../definitions/parse.ts';
import { anyAgent } from '../../definitions/project.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import { tool } from '../../definitions/tool.ts';
import { label, toolName } from '../../definitions/values.ts';

/** An upload. Its bytes are kept apart, under their hash. */
const file = settings({ sha256: z.string(), bytes: z.int(), format: z.enum(['sqlite', 'sql', 'other']) });

interface KindOfEntry {
  noun: Noun;
  name: z.ZodType<string>;
  schemaOf(name: string): z.ZodType;
}

export const KINDS = {
  models: { noun: 'model', name: label, schemaOf: () => model },
  tools: { noun: 'tool', name: toolName, schemaOf: () => tool },
  builtins: {
    noun: 'builtin',
    name: toolName,
    schemaOf: (name) => builtinSettings[name as BuiltinName],
  },
  connectors: { noun: 'connector', name: toolName, schemaOf: () => connector },
  agents: { noun: 'agent', name: label, schemaOf: () => anyAgent },
  evaluations: { noun: 'evaluation', name: label, schemaOf: () => evaluation },
  employees: { noun: 'employee', name: label, schemaOf: () => employee },
  files: { noun: 'file', name: label, schemaOf: () => file },
} satisfies Record<string, KindOfEntry>;

export type Kind = keyof typeof KINDS;

export type DefinitionOf<Of extends Kind> = z.output<ReturnType<(typeof KINDS)[Of]['schemaOf']>>;

/** Such as: the tool "refund". */
export const describeEntry = ({ kind, name }: { kind: Kind; name: string }): Reason =>
  reason('entries.named', { noun: nounFor(KINDS[kind].noun), name });
