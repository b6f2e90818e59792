/** What the API answers about stored definitions. Each has all its settings, of which those that lists show are named. */
import * as z from 'zod';
import { LEVELS } from '../entry-meta.ts';
import { flow } from '../flow.ts';
import { plannedToolSchema } from '../records/plan.ts';
import { anyJsonObject, optionalWarningFields, reasonSchema } from '../records/values.ts';

export const levelSchema = z.enum(LEVELS);

const metaSchema = z.object({
  access: levelSchema.describe('What the caller may do with it.'),
  owner: z.string().optional(),
  savedBy: z.string().optional(),
  savedByData: reasonSchema.optional(),
  savedAt: z.string().optional(),
  etag: z.string().optional(),
  secrets: z.array(z.string()).optional().describe('The settings that hold a secret, and so are left out.'),
  ...optionalWarningFields,
  version: z.int().optional().describe("A connector's accepted version."),
  actionCount: z.int().optional(),
  subscription: z.string().optional().describe('The publication that a connector subscribes to.'),
  usedBy: z
    .array(z.string())
    .optional()
    .describe('The entries that name a file, if the caller may read them.'),
});

export const entrySchema = z
  .looseObject({ name: z.string(), meta: metaSchema })
  .meta({ id: 'entry', description: 'Its settings as they were saved, without secrets.' });

export const modelEntrySchema = entrySchema.extend({ provider: z.string(), model: z.string().optional() });

export const toolEntrySchema = entrySchema.extend({
  description: z.string().optional(),
  input: anyJsonObject.optional(),
  agent: z.string().optional(),
});

export const connectorEntrySchema = entrySchema.extend({ type: z.string() });

export const agentEntrySchema = entrySchema.extend({
  type: z.enum(['agent', 'flow', 'external']).optional(),
  model: z.string().optional(),
  tools: z.array(z.string()).optional(),
  nodes: flow.shape.nodes.optional(),
  verbose: z.boolean().optional(),
});

export const scenarioSchema = z.looseObject({
  name: z.string().optional(),
  tags: z.array(z.string()).optional(),
  steps: z.array(z.looseObject({ say: z.string().optional() })).optional(),
  user: z.looseObject({ goal: z.string().optional() }).optional(),
});

export const evaluationEntrySchema = entrySchema.extend({
  agent: z.string(),
  scenarios: z.array(scenarioSchema),
});
export const evaluationRowSchema = entrySchema.extend({ agent: z.string(), scenarioCount: z.int() });

export const employeeEntrySchema = entrySchema.extend({
  agent: z.string(),
  task: z.string(),
  description: z.string().optional(),
  paused: z.boolean().optional(),
});

export const fileEntrySchema = entrySchema.extend({
  bytes: z.int(),
  format: z.enum(['sqlite', 'sql', 'other']),
});

export const builtinSimulationSchema = z.looseObject({
  type: z.string(),
  meta: z.object(optionalWarningFields).optional(),
});

export const sharesSchema = z.object({
  organisation: levelSchema,
  people: z.record(z.string(), levelSchema),
  owner: z.string().nullable(),
  meta: z.object({ etag: z.string(), ...optionalWarningFields }),
});

export const engineRowSchema = plannedToolSchema.extend({
  kind: z.enum(['tool', 'action', 'builtin']),
  type: z.string().optional().describe("The tool's type, or its connector's."),
  connector: z.string().optional(),
  action: z.string().optional().describe("An action's own name."),
  access: levelSchema,
  description: z.string().optional(),
  input: anyJsonObject.optional(),
  readOnly: z.boolean().optional(),
  approval: z.boolean().optional(),
  leaveOutOfTrials: z.boolean().optional(),
  reallyCalls: z
    .string()
    .optional()
    .describe(
      'The tool that would really run: this one, or one that answers for it. "mayWrite" is about that tool.',
    ),
});

export const modelTestSchema = z.object({
  ok: z.boolean(),
  reply: z.string().optional(),
  error: z.string().optional(),
  errorData: reasonSchema.optional(),
  durationMs: z.int(),
});

export type Meta = z.output<typeof metaSchema>;
export type EntryView = z.output<typeof entrySchema>;
export type ToolEntry = z.output<typeof toolEntrySchema>;
export type AgentEntry = z.output<typeof agentEntrySchema>;
export type FlowNode = NonNullable<AgentEntry['nodes']>[number];
export type ScenarioView = z.output<typeof scenarioSchema>;
export type FileEntry = z.output<typeof fileEntrySchema>;
export type SharesView = z.output<typeof sharesSchema>;
export type EngineRow = z.output<typeof engineRowSchema>;
export type ModelTest = z.output<typeof modelTestSchema>;
