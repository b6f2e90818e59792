/** What the routes of runs and trials take and answer. */
import * as z from 'zod';
import { ASPECTS } from '../../../definitions/conditions.ts';
import { runSettings } from '../../../definitions/evaluation.ts';
import { ATTEMPT_STATUSES } from '../../../definitions/records.ts';
import { name } from '../../../definitions/values.ts';
import { savedMessage } from '../../../evaluation/replay/exchange.ts';
import { DEFAULT_CONCURRENCY, MOST_CONCURRENCY } from '../../../platform/runs/start.ts';
import { RUN_STATUSES } from '../../../platform/runs/tables.ts';
import { callShape, usageShape } from '../../shapes.ts';

export const budget = z
  .number()
  .positive()
  .optional()
  .describe("The most that it may cost, in the models' prices.");

export const runRequest = {
  repeat: runSettings.repeat,
  concurrency: z
    .int()
    .min(1)
    .max(MOST_CONCURRENCY)
    .default(DEFAULT_CONCURRENCY)
    .describe('The most attempts under way at once, on all workers together.'),
  strict: z.boolean().optional().describe('Refuse to start while a real tool that may write is offered.'),
  only: z
    .union([name.transform((one) => [one]), z.array(name)])
    .optional()
    .describe('Names and tags of the scenarios to run.'),
  budget,
};

export const trialTerms = {
  model: name.optional().describe("The candidate is the evaluation's agent on this model."),
  agent: name.optional().describe('The candidate is this agent.'),
};

export const attemptStatus = z.enum(ATTEMPT_STATUSES);

const names = z.array(z.string());
const interval = z.array(z.number()).length(2);
const ifAllowed = z.string().optional().describe('Left out for a viewer.');

const plannedTool = z.object({
  tool: z.string(),
  answeredBy: z.enum(['real', 'simulation', 'tool', 'nobody', 'hidden']),
  reason: z.string(),
  target: z.string().optional(),
  mayWrite: z.boolean().optional(),
  claimsReadOnly: z
    .boolean()
    .optional()
    .describe('Its source says that it only reads, and nobody has confirmed that.'),
});

export const planShape = z.object({
  tools: z.array(plannedTool),
  overrides: z.array(plannedTool.extend({ scenarios: z.int() })),
  warnings: names,
  note: z.string(),
});

const started = {
  id: z.string(),
  status: z.enum(RUN_STATUSES),
  evaluation: z.string(),
  startedAt: z.string(),
  startedBy: z.union([
    z.object({ type: z.literal('member'), id: z.string(), name: z.string() }),
    z.object({ type: z.literal('schedule'), dueAt: z.string() }),
  ]),
  finishedAt: z.string().optional(),
  agent: z.string().optional(),
  model: z.string().optional(),
};

export const runRowShape = z
  .object({
    ...started,
    repeat: z.int(),
    planned: z.int().describe('How many attempts it has when it is whole.'),
    concurrency: z.int(),
    summary: z.object({
      ...{ total: z.int(), passed: z.int(), failed: z.int(), errored: z.int() },
      unchecked: z.int().optional().describe('Attempts at scenarios with no checks, if there are any.'),
      ...{ passRate: z.number(), interval, passK: z.array(z.number()) },
      passRateRange: interval
        .optional()
        .describe('If attempts errored: the pass rate had they all failed, and had they all passed.'),
    }),
    figures: z.object({
      usage: usageShape,
      latencyMs: z.object({ median: z.number(), p95: z.number() }).optional(),
      flaky: names.optional(),
    }),
    budget: z.number().optional(),
    trial: z.string().optional(),
    side: z.enum(['baseline', 'candidate']).optional(),
    partial: z.boolean().optional(),
    scripted: z.boolean().optional(),
    cancelled: z.boolean().optional(),
    overBudget: z.boolean().optional(),
  })
  .meta({ id: 'runInList' });

export const runShape = runRowShape
  .extend({
    plan: planShape,
    warnings: names,
    changes: z
      .object({
        ...{ since: z.string(), passRateBefore: z.number() },
        ...{ regressed: names, recovered: names, fixed: names, added: names, removed: names },
        undecided: names.optional().describe('They fail here, and have no earlier outcome.'),
        summaryBefore: z
          .object({
            passed: z.int(),
            failed: z.int(),
            errored: z.int(),
            passRate: z.number(),
            passRateRange: interval.optional(),
          })
          .optional(),
        differences: z
          .array(
            z.object({ what: z.enum(ASPECTS), before: z.string().optional(), now: z.string().optional() }),
          )
          .optional()
          .describe('What the two runs were made with that is not the same.'),
      })
      .optional(),
    error: ifAllowed,
  })
  .meta({ id: 'run' });

const rejectedCall = z.object({ tool: z.string(), input: z.unknown().optional() });
const ifTranscriptIsOpen = 'Left out for someone who may not read the transcript.';

export const transcriptShape = z
  .object({
    setups: z.array(
      z.object({
        model: z.string(),
        settings: z.unknown().optional(),
        protocol: z.enum(['xml', 'native']),
        prompt: z.string().optional(),
        tools: z
          .array(z.object({ name: z.string(), description: z.string(), parameters: z.unknown() }))
          .optional(),
        outputSchema: z.unknown().optional(),
      }),
    ),
    exchanges: z.array(
      z.object({
        asker: z.object({
          role: z.enum(['agent', 'judge', 'user', 'simulation']),
          tool: z.string().optional(),
          node: z.string().optional(),
        }),
        step: z.int().optional(),
        setup: z.int().describe('An index in "setups".'),
        extends: z.int().optional().describe('The index of the exchange whose messages these go on from.'),
        keep: z.int().optional().describe('The request opens with this many messages of that exchange.'),
        keepChars: z
          .int()
          .optional()
          .describe(
            'The first of "messages" opens with this many characters of the one that was in its place.',
          ),
        messages: z.array(savedMessage),
        reply: z
          .object({
            text: z.string(),
            thought: z.string().optional(),
            calls: savedMessage.shape.calls,
            cutOff: z.boolean().optional(),
            usage: usageShape.optional(),
          })
          .optional(),
        rejection: z.object({ reason: z.string(), calls: z.array(rejectedCall) }).optional(),
        error: z.string().optional(),
      }),
    ),
  })
  .meta({ id: 'transcript' });

export const attemptShape = z
  .object({
    position: z.int(),
    scenario: z.string(),
    repeat: z.int(),
    status: attemptStatus,
    error: ifAllowed,
    tags: names.optional(),
    warnings: names.optional(),
    steps: z.array(
      z.object({
        ...{ input: z.string().optional(), output: ifAllowed, raw: ifAllowed, status: z.string() },
        toolsUsed: z.array(callShape),
        rejected: z
          .array(rejectedCall.partial().extend({ reason: z.string(), times: z.int(), exchange: z.int() }))
          .optional()
          .describe(ifTranscriptIsOpen),
        checks: z.array(
          z.object({
            passed: z.boolean(),
            reason: ifAllowed,
            brief: z.string().optional().describe(ifTranscriptIsOpen),
            labelledBy: z.string().optional(),
          }),
        ),
        usage: usageShape,
      }),
    ),
    usage: usageShape,
    durationMs: z.number(),
    scripted: z.boolean().optional(),
    simulatedUser: z.string().optional(),
  })
  .meta({ id: 'attempt' });

export const trialRowShape = z
  .object({
    ...started,
    margin: z.number(),
    warnings: names,
    verdict: z.enum(['good_enough', 'worse', 'inconclusive']).optional(),
    difference: z.object({ estimate: z.number(), interval, margin: z.number() }).optional(),
    moreScenarios: z.int().optional(),
    saving: z.object({ cost: z.number(), tokens: z.number(), time: z.number() }).partial().optional(),
    baseline: runRowShape,
    candidate: runRowShape,
  })
  .meta({ id: 'trialInList' });

export const trialShape = trialRowShape
  .extend({
    differing: z
      .array(
        z.object({
          scenario: z.string(),
          baseline: z.number(),
          candidate: z.number(),
          errored: z.int().optional(),
        }),
      )
      .optional(),
    firstError: ifAllowed,
    baseline: runShape,
    candidate: runShape,
  })
  .meta({ id: 'trial' });
