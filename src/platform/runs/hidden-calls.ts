/**
 * An attempt for someone who may not read all of its run's tools. Each call is shown as it would be in chat. Free text,
 * such as a judge's reason, may quote anything, so it is shown whole or not at all, and never by what it says.
 */
import { isDeepStrictEqual } from 'node:util';
import type { ScenarioDefinition } from '../../definitions/evaluation.ts';
import { isObject, type JsonObject, own } from '../../definitions/json.ts';
import type { Attempt, Call, CheckResult, StepRecord } from '../../definitions/records.ts';
import type { Actor } from '../access/roles.ts';
import type { Entry } from '../entries/entry.ts';
import { textsIn, valueAt } from '../entries/paths.ts';
import { referencesOf } from '../entries/references.ts';
import { reaches } from '../entries/sharing.ts';
import { callView, HIDDEN_ERROR, type HiddenCall } from '../live/call-view.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { asSharedNow, providersIn } from './hidden-tools.ts';
import type { Setup } from './setup.ts';

interface Terms {
  /** The overrides that hold in the scenario, by tool. */
  overrides: JsonObject;
  checks: unknown[];
}

export function withHiddenCalls(
  setup: Setup,
  workspace: Workspace,
  actor: Actor,
): (attempt: Attempt) => object {
  const entries = setup.snapshot.entries.map((entry) => asSharedNow(entry, workspace));
  const providers = providersIn(entries);
  const termsOf = termsIn(setup);
  const isHidden = (entry: Entry): boolean => !reaches(entry, actor, 'read');
  const hasClosedTool = entries.some((entry) => !reaches(entry, actor, 'use'));

  /** These tools, and those that answer for them, to the end of each chain. */
  function chainFrom(first: string[], overrides: JsonObject): Entry[] {
    const names = new Set(first);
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
    const answerers = chainFrom(call.answeredBy === undefined ? [] : [call.answeredBy], overrides);
    // An agent that fails gives as its error what it met, which may be a hidden call or a rejected reply.
    const isAgent = [called, ...answerers].some((entry) => entry?.settings.type === 'agent');
    return [...(isOpen ? [] : [called]), ...answerers].reduce<Call | HiddenCall>(
      (view, entry) => ('hidden' in view ? view : callView(view, entry, actor)),
      isAgent && !call.ok ? { ...call, error: HIDDEN_ERROR } : call,
    );
  }

  /** Without any call, a check can tell why a tool that it names is not offered, or what a sandbox holds. */
  function looksAtHidden({ checks, overrides }: Terms, calls: Call[]): boolean {
    const called = new Set(calls.map(({ tool }) => tool));
    const named = textsUnder(checks).filter((text) => providers.has(text) && !called.has(text));
    const isSandbox = (name: string, { settings }: Entry): boolean =>
      valueAt(own(overrides, name) ?? settings.simulation, ['type']) === 'sandbox';
    const sandboxes = checks.some((check) => valueAt(check, ['sql']) !== undefined)
      ? [...providers].flatMap(([name, entry]) => (isSandbox(name, entry) ? name : []))
      : [];
    return chainFrom([...named, ...sandboxes], overrides).some(isHidden);
  }

  return function attemptOf({ error, warnings: _warnings, steps, retry, ...rest }: Attempt): object {
    const terms = termsOf(rest.scenario);
    const calls = steps.flatMap(({ toolsUsed }) => toolsUsed);
    const views = new Map(calls.map((call) => [call, callOf(call, terms.overrides)]));
    const isWhole =
      calls.every((call) =>
        isDeepStrictEqual({ answeredBy: undefined, ...views.get(call) }, { answeredBy: undefined, ...call }),
      ) && !looksAtHidden(terms, calls);

    /** What is quoted of a rejected call comes from the transcript, which this person may not read. */
    function checkOf({ brief, ...check }: CheckResult): CheckResult {
      if (!isWhole) return { passed: check.passed, labelledBy: check.labelledBy, reason: HIDDEN_ERROR };
      return brief ? { ...check, reason: `${brief} ${HIDDEN_ERROR}` } : check;
    }

    const stepOf = (step: StepRecord): object => ({
      ...step,
      // A last reply that is no answer may hold the input of a call.
      raw: isWhole && (step.status === 'answered' || !(hasClosedTool || step.rejected)) ? step.raw : '',
      toolsUsed: step.toolsUsed.map((call) => views.get(call)),
      rejected: undefined,
      checks: step.checks.map(checkOf),
    });

    // An error or a warning may be about any tool of the run, called or not.
    return {
      ...rest,
      error: error && HIDDEN_ERROR,
      steps: steps.map(stepOf),
      retry: retry && attemptOf(retry),
    };
  };
}

function textsUnder(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(textsUnder) : [];
}

function termsIn({ snapshot, evaluation }: Setup): (scenario: string) => Terms {
  const entry = snapshot.entries.find(({ kind, name }) => kind === 'evaluations' && name === evaluation);
  const { simulations, scenarios } = (entry as Entry).settings as unknown as {
    simulations: JsonObject;
    scenarios: ScenarioDefinition[];
  };
  const byName = new Map(scenarios.map((each) => [each.name, each]));
  return (name) => {
    const scenario = byName.get(name);
    return {
      overrides: { ...simulations, ...(scenario?.simulations as JsonObject | undefined) },
      checks: scenario?.steps?.flatMap((step) => step.expect) ?? scenario?.expect ?? [],
    };
  };
}
