/** What Ensayo reports about a step, a plan and a run. All of it is plain JSON. */
import type { Conditions, Difference } from './conditions.ts';
import type { Json } from './json.ts';
import type { Reason, ReasonOrText } from './reason.ts';
import type { RejectedCall, Transcript } from './transcript.ts';

export const SIMULATED_LABEL = 'Simulated version: the real tool was not called';
export const SCRIPTED_LABEL =
  'Scripted model: these replies were written beforehand, not by a language model.';

export const REPLAYED_LABEL =
  'Replay: the replies and the results of real calls were recorded earlier. No model was asked, no real tool was called, and nothing was paid.';

export interface Usage {
  /** All that the model read, cached or not. */
  inputTokens: number;
  /** All that it wrote, its reasoning included. */
  outputTokens: number;
  /** Those of `inputTokens` that were read from the provider's cache. */
  cachedInputTokens?: number;
  /** Those of `inputTokens` that were written to the provider's cache. */
  cacheWriteTokens?: number;
  /** The provider gave no figures for some reply, so its tokens were worked out from its length. */
  estimated?: boolean;
  /** In the currency of the models' `price`. */
  cost?: number;
}

export interface StartedCall {
  id: string;
  tool: string;
  input: Json;
  simulated: boolean;
  /** The call that started the agent which made this one. */
  parentId?: string;
  /** The other tool that answered in a rehearsal. */
  answeredBy?: string;
}

export type CallEnd =
  | ({ ok: true; output: Json; truncated?: boolean } & { [Key in keyof CallFailure]?: undefined })
  | ({ ok: false; output?: undefined } & CallFailure);

interface CallFailure {
  error: string;
  errorData?: Reason;
  /** The tool was never run: its input was not valid, or the call was refused or stopped first. */
  notMade?: true;
  /** The tool may write, and no result came that says whether it did. */
  effectUnknown?: true;
  /** It is still under way, or was when its step was cut off. */
  unfinished?: true;
}

export type Call = StartedCall & CallEnd;

/** What answered a call, in words. */
export function callLabel({ simulated, notMade }: Call, { replayed }: Pick<RunOverview, 'replayed'>): string {
  if (simulated) return SIMULATED_LABEL;
  if (notMade) return 'Not made';
  return replayed ? 'Replayed: nothing real was called' : 'Real call';
}

export type Status = 'answered' | 'max_iterations' | 'awaiting_approval' | 'failed' | 'aborted';

export type StepEvent =
  /** The next piece of the answer. */
  | { type: 'text'; text: string }
  /** The text so far turned out not to be the answer. Drop it. */
  | { type: 'retract' }
  | { type: 'thought'; text: string }
  | { type: 'call'; call: StartedCall }
  | { type: 'observation'; call: Call }
  | { type: 'unreadable'; reason: string; raw: string };

export interface PlannedTool {
  tool: string;
  /** On a server, it is `hidden` from whoever may not read the tool. */
  answeredBy: 'real' | 'simulation' | 'tool' | 'nobody' | 'hidden';
  /** The other tool, when one answers. */
  target?: string;
  reason: string;
  reasonData?: Reason;
  /** The real tool is called, and is not marked read-only. */
  mayWrite?: boolean;
  /** Its source says that it only reads, and nobody has confirmed that. */
  claimsReadOnly?: boolean;
}

export interface Plan {
  tools: PlannedTool[];
  /** Where scenarios depart from `tools`, and how many of them do. */
  overrides: (PlannedTool & { scenarios: number })[];
  warnings: string[];
  warningsData?: ReasonOrText[];
  /** What no plan can cover. */
  note: string;
  noteData?: Reason;
}

export interface CheckResult {
  passed: boolean;
  reason: string;
  reasonData?: Reason;
  /** Where the reason quotes a rejected call or reply: the reason without that. */
  brief?: string;
  /** The verdict is this model's, not a person's or a rule's. */
  labelledBy?: string;
}

/** What a check looks at. */
export interface FinishedStep {
  input: string;
  output: string;
  toolsUsed: Call[];
}

/** A call that was not made because it was unreadable. Without a `tool`, a reply in which no call could be made out. */
export interface Rejection extends Partial<RejectedCall> {
  reason: string;
  reasonData?: Reason;
  /** How often the same was rejected in the step. */
  times: number;
  /** The first time, as an index in the transcript's `exchanges`. */
  exchange: number;
}

export interface StepRecord extends FinishedStep {
  status: Status | 'errored';
  raw: string;
  /** Missing when nothing was rejected. */
  rejected?: Rejection[];
  usage: Usage;
  checks: CheckResult[];
}

export const ATTEMPT_STATUSES = ['passed', 'failed', 'errored', 'unchecked'] as const;

export interface Attempt {
  scenario: string;
  repeat: number;
  /** `unchecked` when its scenario has no checks and nothing went wrong. That takes no part in a rate or a verdict. */
  status: (typeof ATTEMPT_STATUSES)[number];
  /** Why it could not be carried out. */
  error?: string;
  errorData?: Reason;
  tags?: string[];
  warnings?: string[];
  warningsData?: ReasonOrText[];
  steps: StepRecord[];
  /** Of every model that it asked: the agent's, the judge, the simulated user, and made-up answers. */
  usage: Usage;
  durationMs: number;
  scripted?: boolean;
  /** The model that played the user, and whose words the steps' inputs are. */
  simulatedUser?: string;
  /** The second go that a scenario gets when it fails after passing in the baseline. It is in no count or rate. */
  retry?: Attempt;
  /** Present only where it was asked for. */
  transcript?: Transcript;
  /** Its transcript was asked for, by someone who may not read it. */
  transcriptWithheld?: true;
}

export interface Summary {
  total: number;
  passed: number;
  failed: number;
  errored: number;
  /** Present when some attempts are `unchecked`. */
  unchecked?: number;
  /** Of the attempts that passed or failed. */
  passRate: number;
  /** Present when some attempts errored: the pass rate had all of those failed, and had all of them passed. */
  passRateRange?: [number, number];
  interval: [number, number];
  /** Entry k − 1 is the chance that k attempts at one scenario all pass. */
  passK: number[];
}

export interface Figures {
  /** Of the whole run, with what was paid for in attempts that were stopped or killed. */
  usage: Usage;
  /** How long an attempt took. Errored ones take no part. */
  latencyMs: { median: number; p95: number };
  /** The scenarios that both passed and failed. */
  flaky: string[];
}

export type Rated = Pick<Summary, 'passed' | 'failed' | 'errored' | 'passRate' | 'passRateRange'>;

/**
 * What changed since an earlier run. Each list holds names of scenarios. A scenario that errored there is compared
 * with its last outcome in another run. The optional parts are missing from a run that the first release stored.
 */
export interface Changes {
  /** The earlier run's id, and its pass rate. */
  since: string;
  passRateBefore: number;
  /** That rate again, with the errors that qualify it. */
  summaryBefore?: Rated;
  /** What the two runs were made with that is not the same. */
  differences?: Difference[];
  /** They passed there and fail here: in the retry too, where there was one. */
  regressed: string[];
  /** They passed there and failed here, but passed the retry. */
  recovered: string[];
  /** They fail here, and have no earlier outcome: they errored, had no checks, or are new. */
  undecided?: string[];
  /** They failed there, and pass here. */
  fixed: string[];
  added: string[];
  removed: string[];
}

/** All of a run but its attempts. */
export interface RunOverview {
  id: string;
  evaluation: string;
  /** The name of its agent, if it has one. */
  agent?: string;
  /** The name of the agent's model, if it has one. */
  model?: string;
  conditions?: Conditions;
  startedAt: string;
  /** Missing while it runs, and after it was killed. */
  finishedAt?: string;
  repeat: number;
  /** How many attempts it has when it is whole. */
  planned: number;
  plan: Plan;
  summary: Summary;
  figures: Figures;
  changes?: Changes;
  warnings: string[];
  warningsData?: ReasonOrText[];
  /** The replies came from the scripted model. */
  scripted?: boolean;
  /** The models' replies came from a replay file, so its times say nothing about them. */
  replayed?: boolean;
  /** The run was stopped early, and holds the attempts that had finished. */
  cancelled?: boolean;
  /** What stopped it was its budget. */
  overBudget?: boolean;
}

export interface Run extends RunOverview {
  attempts: Attempt[];
}

/** A run whose attempts need not fit in memory. */
export interface RunSource extends RunOverview {
  /** Goes through them from the start each time, in the order of the scenarios. */
  attempts(wanted?: { transcripts?: boolean }): Iterable<Attempt> | AsyncIterable<Attempt>;
}

export interface Trial<Side = Run> {
  verdict: 'good_enough' | 'worse' | 'inconclusive';
  /** The candidate's pass rate less the baseline's. */
  difference: { estimate: number; interval: [number, number]; margin: number };
  /** When inconclusive: about how many more scenarios would settle it. 0 if only errored attempts prevent that. */
  moreScenarios?: number;
  /** The share of the baseline's that the candidate saves, where both are known. */
  saving: { cost?: number; tokens?: number; time?: number };
  /** The pass rates of the scenarios on which they differ, the candidate's worst loss first. */
  differing: {
    scenario: string;
    baseline: number;
    candidate: number;
    /** How many of its attempts errored, in both runs, if any did. The two rates leave them out. */
    errored?: number;
  }[];
  /** Why the first errored attempt could not be carried out. */
  firstError?: string;
  firstErrorData?: Reason;
  warnings: string[];
  warningsData?: ReasonOrText[];
  baseline: Side;
  candidate: Side;
}
