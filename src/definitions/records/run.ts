/** A run without its attempts, and what a trial concludes from two runs. */

import * as z from 'zod';
import { ASPECTS } from '../conditions.ts';
import type { Plan } from '../records.ts';
import { planSchema } from './plan.ts';
import { intervalSchema, reasonSchema, record, usageSchema, warningFields } from './values.ts';

const scenarioNames = z.array(z.string());

export const ratedSchema = record({
  passed: z.int(),
  failed: z.int(),
  errored: z.int(),
  /** Of the attempts that passed or failed. */
  passRate: z.number(),
  /** Present when some attempts errored: the pass rate had all of those failed, and had all of them passed. */
  passRateRange: intervalSchema.optional(),
});

export const summarySchema = record({
  ...ratedSchema.shape,
  total: z.int(),
  /** Present when some attempts are `unchecked`. */
  unchecked: z.int().optional(),
  interval: intervalSchema,
  /** Entry k − 1 is the chance that k attempts at one scenario all pass. */
  passK: z.array(z.number()),
});

export const figuresSchema = record({
  /** Of the whole run, with what was paid for in attempts that were stopped or killed. */
  usage: usageSchema,
  /** How long an attempt took. Errored ones take no part. */
  latencyMs: record({ median: z.number(), p95: z.number() }),
  /** The scenarios that both passed and failed. */
  flaky: scenarioNames,
});

export const conditionsSchema = z.partialRecord(
  z.enum(ASPECTS),
  record({ digest: z.string(), name: z.string().optional() }),
);

export const differenceSchema = record({
  what: z.enum(ASPECTS),
  /** Its two names, where they differ. */
  before: z.string().optional(),
  now: z.string().optional(),
});

/** The optional parts are missing from a run that the first release stored. */
export const changesSchema = record({
  /** The earlier run's id, and its pass rate. */
  since: z.string(),
  passRateBefore: z.number(),
  /** That rate again, with the errors that qualify it. */
  summaryBefore: ratedSchema.optional(),
  /** What the two runs were made with that is not the same. */
  differences: z.array(differenceSchema).optional(),
  /** They passed there and fail here: in the retry too, where there was one. */
  regressed: scenarioNames,
  /** They passed there and failed here, but passed the retry. */
  recovered: scenarioNames,
  /** They fail here, and have no earlier outcome: they errored, had no checks, or are new. */
  undecided: scenarioNames.optional(),
  /** They failed there, and pass here. */
  fixed: scenarioNames,
  added: scenarioNames,
  removed: scenarioNames,
});

export const runOverviewSchema = record({
  id: z.string(),
  evaluation: z.string(),
  /** The name of its agent, if it has one. */
  agent: z.string().optional(),
  /** The name of the agent's model, if it has one. */
  model: z.string().optional(),
  /** What it was made with. An aspect that is missing is not known, or had no part in the run. */
  conditions: conditionsSchema.optional(),
  startedAt: z.string(),
  /** Missing while it runs, and after it was killed. */
  finishedAt: z.string().optional(),
  repeat: z.int(),
  /** How many attempts it has when it is whole. */
  planned: z.int(),
  plan: planSchema as z.ZodType<Plan>,
  summary: summarySchema,
  figures: figuresSchema,
  /** What changed since an earlier run. A scenario that errored there is compared with its last outcome before. */
  changes: changesSchema.optional(),
  ...warningFields,
  /** The replies came from the scripted model. */
  scripted: z.boolean().optional(),
  /** The models' replies came from a replay file, so its times say nothing about them. */
  replayed: z.boolean().optional(),
  /** The run was stopped early, and holds the attempts that had finished. */
  cancelled: z.boolean().optional(),
  /** What stopped it was its budget. */
  overBudget: z.boolean().optional(),
});

const differingScenarioSchema = record({
  scenario: z.string(),
  baseline: z.number(),
  candidate: z.number(),
  /** How many of its attempts errored, in both runs, if any did. The two rates leave them out. */
  errored: z.int().optional(),
});

/** A trial without its two runs. */
export const trialResultSchema = record({
  verdict: z.enum(['good_enough', 'worse', 'inconclusive']),
  /** The candidate's pass rate less the baseline's. */
  difference: record({ estimate: z.number(), interval: intervalSchema, margin: z.number() }),
  /** When inconclusive: about how many more scenarios would settle it. 0 if only errored attempts prevent that. */
  moreScenarios: z.int().optional(),
  /** The share of the baseline's that the candidate saves, where both are known. */
  saving: record({ cost: z.number(), tokens: z.number(), time: z.number() }).partial(),
  /** The pass rates of the scenarios on which they differ, the candidate's worst loss first. */
  differing: z.array(differingScenarioSchema),
  /** Why the first errored attempt could not be carried out. */
  firstError: z.string().optional(),
  firstErrorData: reasonSchema.optional(),
  ...warningFields,
});
