/** Who may read a live step. */
import type { LiveStep } from '../../definitions/api/live.ts';
import { type Caller, may } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { notFound } from '../refusal.ts';
import { recoverIfAbandoned } from './lease.ts';
import { type Reader, stepView } from './step-view.ts';
import { findStep } from './steps.ts';

export const readerFor = async ({ workspaces, sealer }: Platform, member: Caller): Promise<Reader> => ({
  workspace: await workspaces.current(member.organisationId),
  member,
  sealer,
});

/** An employee's work is open to builders. Any other step is open to whoever asked for it, and to nobody else. */
export async function readStep(platform: Platform, caller: Caller, id: string): Promise<LiveStep> {
  const step = await findStep(platform.db, id);
  const isOpen = step?.source === 'employee' ? may(caller, 'build') : step?.member_id === caller.id;
  if (!step || !isOpen || step.organisation_id !== caller.organisationId) throw notFound('step', id);
  return stepView(await recoverIfAbandoned(platform, step), await readerFor(platform, caller));
}
