/** Runs a live step with the real tools, and stores how it ended. This process must have the step's lease. */

import { createExecutor } from '../../agent/executor.ts';
import { type AgentResponse, resumeStep, runStep } from '../../agent/step.ts';
import type { Executor } from '../../agent/tool.ts';
import { agentBehaviour } from '../../definitions/agent.ts';
import { EnsayoError, ModelError } from '../../definitions/errors.ts';
import { parse, settings } from '../../definitions/parse.ts';
import type { Decision, Pending } from '../../definitions/pending.ts';
import { reason } from '../../definitions/reason.ts';
import type { StepEvent } from '../../definitions/records.ts';
import type { Message } from '../../definitions/values.ts';
import type { Platform } from '../platform.ts';
import { retryWhileStoreIsDown } from '../store/retry.ts';
import { assemble } from '../workspace/assembly.ts';
import { type Snapshot, snapshotOf } from '../workspace/snapshot.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { claimBeforeWrites } from './claim-before-writes.ts';
import { errorOf, withError } from './error-fields.ts';
import { agentOf, fingerprintOf } from './fingerprint.ts';
import { LEASE_MS, Lease, requeue, runsOnWorker, whyInterrupted } from './lease.ts';
import { followProgress } from './progress.ts';
import { openRecord, type StepRecord } from './record.ts';
import { endStep, type StepResult, type StepRow } from './steps.ts';
import { redactMessages, redactPending, redactRecord } from './without-secrets.ts';

export type StepStart =
  | { history: readonly Message[]; isSideRequest?: boolean }
  | { pending: Pending; decision: Decision; fingerprint: string };

export interface ExecuteOptions {
  /** Aborts when the caller has gone, or the process has to stop. */
  signal: AbortSignal;
  emit?: (event: StepEvent) => void;
  /** For a caller that cannot take text back. */
  holdsUndeclaredText?: boolean;
}

/** If the worker has to stop before the step has claimed a call, the step goes back to the queue instead of ending. */
export async function executeStep(
  platform: Platform,
  workspace: Workspace,
  step: StepRow,
  start: StepStart,
  options: ExecuteOptions,
): Promise<void> {
  const record = openRecord(step.record, platform.sealer);
  let hasChanged = false;
  const lease: Lease = new Lease(platform, step, () => {
    // Until it claims a call, a worker's step may be restarted, so its stored record has to stay as it began.
    if (!hasChanged || (runsOnWorker(step) && !lease.hasClaimed)) return undefined;
    hasChanged = false;
    return record;
  });
  const signal = AbortSignal.any([options.signal, lease.lost, lease.stopped]);
  const progress = followProgress(record, workspace, signal, options.emit);

  async function work(): Promise<StepResult> {
    const snapshot = snapshotFor(workspace, step, start);
    const assembly = await assemble(platform, workspace, snapshot);
    const whole = assembly.agent(step.agent);
    const isSideRequest = 'history' in start && start.isSideRequest;
    const agent = isSideRequest ? modelAlone(whole) : claimBeforeWrites(whole, () => lease.claim(record));
    function emit(event: StepEvent): void {
      progress.handle(event);
      hasChanged = true;
      if (event.type === 'observation' && lease.hasClaimed) lease.renew(record);
    }
    const response = await ('pending' in start
      ? resumeStep(agent, start.pending, start.decision, { signal, emit })
      : runStep(agent, record.input, redactMessages(start.history, workspace.origin.secrets), {
          signal,
          emit,
          holdsUndeclaredText: options.holdsUndeclaredText,
        }));
    if (response.status === 'answered') progress.endText();
    return resultOf(response, record, workspace, snapshot);
  }

  let result = await work().catch((error: unknown) => resultOfError(error, record, step, platform));
  await lease.close();
  if (result.status === 'aborted' && !lease.stopped.aborted && (runsOnWorker(step) || lease.lost.aborted)) {
    if (runsOnWorker(step) && !lease.hasClaimed) return requeue(platform, step);
    result = { status: 'interrupted', record: withError(result.record, whyInterrupted(lease.hasClaimed)) };
  }
  const redacted = { ...result, record: redactRecord(result.record, workspace.origin.secrets) };
  await retryWhileStoreIsDown(() => endStep(platform, step, redacted), AbortSignal.timeout(LEASE_MS));
}

/** With no tools, the native protocol adds nothing to the messages that it is given. */
const MODEL_ALONE = parse(settings(agentBehaviour), { protocol: 'native', maxIterations: 2 });

/** An agent's model, without the agent's tools, instructions or output schema. A flow gives its first agent's. */
function modelAlone({ model }: Executor): Executor {
  if (model) return createExecutor({ behaviour: MODEL_ALONE, model, tools: [], instructions: () => '' });
  throw new EnsayoError('no_model', reason('live.noModelForSideRequest'));
}

function snapshotFor(workspace: Workspace, step: StepRow, start: StepStart): Snapshot {
  const agent = agentOf(workspace, step);
  if (!agent) throw new EnsayoError('deleted', reason('live.agentDeleted', { agent: step.agent }));
  const snapshot = snapshotOf(workspace, [agent]);
  if (!('pending' in start)) return snapshot;
  const { tool } = start.pending.call;
  if (fingerprintOf(workspace, snapshot, tool) === start.fingerprint) return snapshot;
  throw new EnsayoError('outdated', reason('live.changedWhileWaiting', { tool }));
}

function resultOf(
  response: AgentResponse,
  soFar: StepRecord,
  workspace: Workspace,
  snapshot: Snapshot,
): StepResult {
  const { secrets } = workspace.origin;
  const { status, output, raw, usage } = response;
  const ended = { ...soFar, output, raw, usage, scripted: response.scripted ?? soFar.scripted };
  const record = response.error === undefined ? ended : withError(ended, errorOf(response));
  if (!response.pending) return { status, record, history: redactMessages(response.history, secrets) };
  const pending = redactPending(response.pending, secrets);
  const { tool, input } = pending.call;
  const request = {
    call: { tool, input },
    entryId: workspace.providerOf(tool)?.entry.id,
    fingerprint: fingerprintOf(workspace, snapshot, tool),
    startedBy: record.startedBy,
    employee: record.employee,
  };
  return { status, record, pause: { pending, request } };
}

function resultOfError(error: unknown, record: StepRecord, { id }: StepRow, { log }: Platform): StepResult {
  if (error instanceof ModelError) {
    const usage = error.progress?.usage ?? record.usage;
    return { status: 'errored', record: withError({ ...record, usage }, error.reason) };
  }
  if (error instanceof EnsayoError) return { status: 'failed', record: withError(record, error.reason) };
  log.error({ err: error, step: id }, 'A live step failed');
  return { status: 'failed', record: withError(record, reason('live.serverFailed', { id })) };
}
