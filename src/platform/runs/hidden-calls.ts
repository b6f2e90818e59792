/** An attempt for someone who may not read all of its run's tools. Each call is shown as it would be in chat. */
import type { ScenarioDefinition } from '../../definitions/evaluation.ts';
import { type JsonObject, own } from '../../definitions/json.ts';
import type { Attempt, Call, CheckResult, Rejection, StepRecord } from '../../definitions/records.ts';
import type { Actor } from '../access/roles.ts';
import type { Entry } from '../entries/entry.ts';
import { textsIn, valueAt } from '../entries/paths.ts';
import { referencesOf } from '../entries/references.ts';
import { reaches } from '../entries/sharing.ts';
import { callView, HIDDEN_ERROR, type HiddenCall, requoted } from '../live/call-view.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { asSharedNow, providersIn } from './hidden-tools.ts';
import type { Setup } from './setup.ts';

const QUOTED_NAME = /(?<=")[\w-]+(?=")/g;
const FAILED_CHECK = /^Expected /;
const FAILED_SQL_CHECK = /^Expected "(?:[^"\\]|\\.)*" to give /;

export function withHiddenCalls(
  setup: Setup,
  workspace: Workspace,
  actor: Actor,
): (attempt: Attempt) => object {
  const entries = setup.snapshot.entries.map((entry) => asSharedNow(entry, workspace));
  const providers = providersIn(entries);
  const overridesIn = overridesOf(setup);
  const hidden = entries.filter((entry) => !reaches(entry, actor, 'read'));
  const hasClosedTool = hidden.some((entry) => !reaches(entry, actor, 'use'));
  const hasHiddenSandbox = hidden.some(
    ({ settings }) => valueAt(settings, ['simulation', 'type']) === 'sandbox',
  );

  /** The tools that answered for the one that was called, to the end of the chain. */
  function answerersOf({ answeredBy }: Call, overrides: JsonObject): Entry[] {
    const names = new Set(answeredBy === undefined ? [] : [answeredBy]);
    for (const name of names) {
      const [override, entry] = [own(overrides, name), providers.get(name)];
      for (const { text } of textsIn(override, 'tool')) names.add(text);
      for (const next of entry && !override ? referencesOf(entry) : [])
        if (next.role === 'target') names.add(next.name);
    }
    return [...names].flatMap((name) => providers.get(name) ?? workspace.providerOf(name)?.entry ?? []);
  }

  function callOf(call: Call, overrides: JsonObject): Call | HiddenCall {
    const called = providers.get(call.tool);
    // An override is the evaluation's, and tells nothing of the tool's content.
    const isOpen = !called || (own(overrides, call.tool) && reaches(called, actor, 'use'));
    return [...(isOpen ? [] : [called]), ...answerersOf(call, overrides)].reduce<Call | HiddenCall>(
      (view, entry) => ('hidden' in view ? view : callView(view, entry, actor)),
      call,
    );
  }

  /** A failed check quotes the inputs of the tool that it names. Any other text may say how that tool is set up. */
  function tellsTooMuch(text: string): boolean {
    if (hasHiddenSandbox && FAILED_SQL_CHECK.test(text)) return true;
    const named = (text.match(QUOTED_NAME) ?? []).flatMap((name) => providers.get(name) ?? []);
    return named.some((entry) => !reaches(entry, actor, FAILED_CHECK.test(text) ? 'use' : 'read'));
  }

  return function attemptOf({ error, warnings, steps, retry, ...rest }: Attempt): object {
    const overrides = overridesIn(rest.scenario);
    const calls = steps.flatMap(({ toolsUsed }) => toolsUsed);
    const rejected = steps.flatMap((step) => step.rejected ?? []);
    const viewOf = (call: Call): Call | HiddenCall => callOf(withoutRejection(call, rejected), overrides);
    const views = new Map(calls.map((call) => [call, viewOf(call)]));

    function reasonOf(text: string): string {
      const failed = calls.find((call) => call.error === text);
      if (failed) return requoted(text, [failed], [viewOf(failed)]);
      return tellsTooMuch(text) ? HIDDEN_ERROR : requoted(text, calls, [...views.values()]);
    }

    /** What is quoted of a rejected call comes from the transcript, which this person may not read. */
    function checkOf({ brief, ...check }: CheckResult): CheckResult {
      if (check.passed) return check;
      const reason = reasonOf(brief ?? check.reason);
      return { ...check, reason: brief && reason !== HIDDEN_ERROR ? `${reason} ${HIDDEN_ERROR}` : reason };
    }

    const stepOf = (step: StepRecord): object => ({
      ...step,
      // Any other last reply may hold the input of a call.
      raw: step.status === 'answered' || !(hasClosedTool || step.rejected) ? step.raw : '',
      toolsUsed: step.toolsUsed.map((call) => views.get(call)),
      rejected: undefined,
      checks: step.checks.map(checkOf),
    });

    return {
      ...rest,
      error: error && reasonOf(error),
      warnings: warnings?.filter((warning) => !tellsTooMuch(warning)),
      steps: steps.map(stepOf),
      retry: retry && attemptOf(retry),
    };
  };
}

/** A nested agent that stops at an unreadable reply gives the reason for that as its call's error. */
function withoutRejection(call: Call, rejected: Rejection[]): Call {
  // The record of a long reason ends in a mark that it was cut.
  const isQuoting = !call.ok && rejected.some(({ reason }) => call.error.includes(reason.slice(0, -1)));
  return isQuoting ? { ...call, error: HIDDEN_ERROR } : call;
}

/** Gives the overrides that hold in a scenario, by tool. */
function overridesOf({ snapshot, evaluation }: Setup): (scenario: string) => JsonObject {
  const entry = snapshot.entries.find(({ kind, name }) => kind === 'evaluations' && name === evaluation);
  const { simulations, scenarios } = (entry as Entry).settings as unknown as {
    simulations: JsonObject;
    scenarios: ScenarioDefinition[];
  };
  const nearer = new Map(scenarios.map((each) => [each.name, each.simulations as JsonObject | undefined]));
  return (scenario) => ({ ...simulations, ...nearer.get(scenario) });
}
