import * as z from 'zod';
import { check } from './check.ts';
import { settings } from './parse.ts';
import { overrides } from './simulation.ts';
import { message, name } from './values.ts';

const MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(Z|[+-]\d\d:\d\d)?)?$/i;

/** A full ISO 8601 moment. A missing time is midnight and a missing zone is UTC, on every machine. */
function toMoment(text: string, context: z.RefinementCtx): string {
  const [, date, time = '00:00', seconds = ':00', zone = 'Z'] = MOMENT.exec(text.trim()) ?? [];
  const moment = `${date}T${time}${seconds}${zone.toUpperCase()}`;
  if (z.iso.datetime({ offset: true }).safeParse(moment).success) return moment;
  context.addIssue(`"${text}" is not a certain date. Write the year first: 2026-03-31 or 2026-03-31T09:30Z.`);
  return z.NEVER;
}

const step = settings({
  say: name.describe("The user's message."),
  expect: z.array(check).default([]).describe('Checks, all of which must hold.'),
});

export const scenario = settings({
  name,
  tags: z.array(name).optional(),
  history: z.array(message).optional().describe('What was said before the first step.'),
  now: z.string().transform(toMoment).optional().describe('The moment that current_time gives.'),
  simulations: overrides.optional(),
  steps: z.array(step).min(1),
}).meta({ id: 'scenario' });

/** Every setting of an evaluation but its agent and scenarios. */
export const rehearsalSettings = {
  leaveOut: z.array(name).default([]).describe('Tools that are not offered in its runs.'),
  strict: z.boolean().default(false).describe('Refuse to start while a real tool that may write is offered.'),
  simulations: overrides.default({}),
};

export const evaluation = settings({
  agent: name,
  judgeModel: name.optional().describe("The model for checks of the kind judge. By default, the agent's."),
  schedule: z
    .union([
      z.string().regex(/^nightly$/, 'Give "nightly", or { cron, timeZone }.'),
      settings({ cron: name, timeZone: name.optional() }),
    ])
    .optional()
    .describe('For a server to keep. The command line does not act on it.'),
  ...rehearsalSettings,
  scenarios: z.union([name, z.array(scenario).min(1)]).describe('A list, or a YAML or JSON Lines file.'),
});

export const runSettings = {
  repeat: z.int().min(1).max(1000).default(1),
  concurrency: z.int().min(1).max(10_000).default(4),
};

export type ScenarioSettings = z.input<typeof scenario>;
export type ScenarioDefinition = z.output<typeof scenario>;
export type RehearsalDefinition = z.output<z.ZodObject<typeof rehearsalSettings>>;
export type EvaluationDefinition = z.output<typeof evaluation>;

/** The largest loss of pass rate that still counts as good enough. */
export const DEFAULT_MARGIN = 0.05;
