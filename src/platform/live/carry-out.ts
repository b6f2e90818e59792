/** Carries out a step that this process holds, with the real tools, and stores how it ended. */
import { type AgentResponse, resumeStep, runStep } from '../../agent/step.ts';
import { EnsayoError, ModelError } from '../../definitions/errors.ts';
import type { Decision, Pending } from '../../definitions/pending.ts';
import type { StepEvent } from '../../definitions/records.ts';
import type { Message } from '../../definitions/values.ts';
import type { Platform } from '../platform.ts';
import { assemble } from '../workspace/assembly.ts';
import { type Snapshot, snapshotOf } from '../workspace/snapshot.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { claiming } from './claiming.ts';
import { agentOf, fingerprintOf } from './fingerprint.ts';
import { Hold, isWorkersStep, patiently, release, whyInterrupted } from './hold.ts';
import { modelAlone } from './model-alone.ts';
import { Progress } from './progress.ts';
import { openRecord, type StepRecord } from './record.ts';
import { type Ending, endStep, type StepRow } from './steps.ts';
import { clearMessages, clearPending, clearRecord } from './without-secrets.ts';

export type Beginning =
  | { history: readonly Message[]; isSideRequest?: boolean }
  | { pending: Pending; decision: Decision; fingerprint: string };

export interface Attending {
  /** The caller has gone, or the process has to stop. */
  signal: AbortSignal;
  emit?: (event: StepEvent) => void;
  /** For a caller that cannot take text back. */
  holdsUndeclaredText?: boolean;
}

/** However the step ends, that is stored. One that a stopping worker can safely leave goes back to the queue. */
export async function carryOut(
  platform: Platform,
  workspace: Workspace,
  step: StepRow,
  beginning: Beginning,
  attending: Attending,
): Promise<void> {
  const record = openRecord(step.record, platform.sealer);
  let hasNews = false;
  const hold: Hold = new Hold(platform, step, () => {
    // A worker's step that has claimed no call may begin again, from the record as it was.
    if (!hasNews || (isWorkersStep(step) && !hold.hasClaimed)) return undefined;
    hasNews = false;
    return record;
  });
  const signal = AbortSignal.any([attending.signal, hold.lost, hold.stopped]);
  const progress = new Progress(record, workspace, signal, attending.emit);

  async function work(): Promise<Ending> {
    const snapshot = snapshotFor(workspace, step, beginning);
    const assembly = await assemble(platform, workspace, snapshot);
    const whole = assembly.agent(step.agent);
    const isSideRequest = 'history' in beginning && beginning.isSideRequest;
    const agent = isSideRequest ? modelAlone(whole) : claiming(whole, () => hold.claim(record));
    function emit(event: StepEvent): void {
      progress.take(event);
      hasNews = true;
      if (event.type === 'observation' && hold.hasClaimed) hold.note(record);
    }
    const response = await ('pending' in beginning
      ? resumeStep(agent, beginning.pending, beginning.decision, { signal, emit })
      : runStep(agent, record.input, clearMessages(beginning.history, workspace.origin.secrets), {
          signal,
          emit,
          holdsUndeclaredText: attending.holdsUndeclaredText,
        }));
    if (response.status === 'answered') progress.endText();
    return endingOf(response, record, workspace, snapshot);
  }

  let ending = await work().catch((error: unknown) => failure(error, record, step, platform));
  await hold.close();
  if (ending.status === 'aborted' && !hold.stopped.aborted && (isWorkersStep(step) || hold.lost.aborted)) {
    if (isWorkersStep(step) && !hold.hasClaimed) return release(platform, step);
    ending = { status: 'interrupted', record: { ...ending.record, error: whyInterrupted(hold.hasClaimed) } };
  }
  const cleared = { ...ending, record: clearRecord(ending.record, workspace.origin.secrets) };
  await patiently(() => endStep(platform, step, cleared));
}

function snapshotFor(workspace: Workspace, step: StepRow, beginning: Beginning): Snapshot {
  const agent = agentOf(workspace, step);
  if (!agent) throw new EnsayoError('deleted', `The agent "${step.agent}" has been deleted.`);
  const snapshot = snapshotOf(workspace, [agent]);
  if (!('pending' in beginning)) return snapshot;
  const { tool } = beginning.pending.call;
  if (fingerprintOf(workspace, snapshot, tool) === beginning.fingerprint) return snapshot;
  throw new EnsayoError(
    'outdated',
    `"${tool}" was not called: it, or the agent, was changed or deleted while the call waited. Ask again.`,
  );
}

function endingOf(
  response: AgentResponse,
  soFar: StepRecord,
  workspace: Workspace,
  snapshot: Snapshot,
): Ending {
  const { secrets } = workspace.origin;
  const { status, output, raw, error, usage } = response;
  const record = { ...soFar, output, raw, error, usage, scripted: response.scripted ?? soFar.scripted };
  if (!response.pending) return { status, record, history: clearMessages(response.history, secrets) };
  const pending = clearPending(response.pending, secrets);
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

function failure(error: unknown, record: StepRecord, { id }: StepRow, { log }: Platform): Ending {
  if (error instanceof ModelError)
    return {
      status: 'errored',
      record: { ...record, error: error.message, usage: error.progress?.usage ?? record.usage },
    };
  if (error instanceof EnsayoError) return { status: 'failed', record: { ...record, error: error.message } };
  log.error({ err: error, step: id }, 'A live step failed');
  return {
    status: 'failed',
    record: { ...record, error: `The server failed. Give its operator the id of this step: ${id}.` },
  };
}
