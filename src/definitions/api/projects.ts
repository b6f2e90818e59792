/** What the API answers when a project is exported, or a file of scenarios is read. */
import * as z from 'zod';
import { reasonOrText, reasonSchema } from '../records/values.ts';
import { scenarioSchema } from './entries.ts';

export const PREVIEW_LIMITS = { rows: 20, problems: 100 };

export const projectFileSchema = z.looseObject({ format: z.int() });

export const lockFileSchema = z.object({
  format: z.int(),
  connectors: z.record(z.string(), z.looseObject({})),
});

export const projectNotesSchema = z.object({
  variables: z.array(z.string()).describe('The variables that stand where secrets were.'),
  files: z
    .array(z.object({ upload: z.string(), file: z.string() }))
    .describe('The uploads that belong beside the project file, each with the name that it has there.'),
  notes: z.array(z.string()),
  notesData: z.array(reasonOrText).optional(),
});

export const previewSchema = z.object({
  sheets: z.array(z.string()),
  sheet: z.string().optional(),
  headerRow: z.int().optional(),
  columns: z.array(z.object({ header: z.string(), meaning: z.string().nullable() })),
  skipped: z.array(z.string()).describe('The headers that are not known, whose columns are ignored.'),
  rows: z
    .array(z.object({ number: z.int(), cells: z.array(z.string()) }))
    .describe(`The first ${PREVIEW_LIMITS.rows}.`),
  rowCount: z.int(),
  scenarios: z.array(scenarioSchema).describe('Empty while there are problems.'),
  problems: z
    .array(
      z.object({
        place: z.string(),
        row: z.int().optional(),
        column: z.string().optional(),
        message: z.string(),
        messageData: reasonSchema.optional(),
      }),
    )
    .describe(`The first ${PREVIEW_LIMITS.problems}. In a file that is no table, "row" is the line.`),
  problemCount: z.int(),
});

export type ProjectNotes = z.output<typeof projectNotesSchema>;
export type Preview = z.output<typeof previewSchema>;
