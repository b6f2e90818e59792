/** How a notice is handed over. Each rejects with an error that `mayPass` can judge. */
import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import { writeJson } from '../../definitions/json.ts';
import type { Notify } from '../../definitions/notify.ts';
import { mailSender } from '../../integrations/mail/send-email.ts';
import { AddressRefusal } from '../../network/address-refusal.ts';
import { isSuccess, send } from '../../network/request.ts';
import { isTransientStatus, TransientError } from '../../network/retry.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Notice } from './notice.ts';
import type { CHANNELS } from './tables.ts';

interface Sending {
  id: string;
  notice: Notice;
  notify: Notify;
  workspace: Workspace;
  signal: AbortSignal;
}

export const mayPass = (error: unknown): boolean =>
  error instanceof TransientError || (error instanceof EnsayoError && error.code === 'unreachable');

/** Chat services read `<…>` as a link or a mention, and a scenario's name is neither. */
const asPlainText = (text: string): string => text.replaceAll('<', '‹').replaceAll('>', '›');

async function toWebhook({ id, notice, notify, workspace, signal }: Sending): Promise<void> {
  const response = await send({
    url: new URL(workspace.origin.expand(notify.webhook ?? '')),
    method: 'POST',
    headers: { 'content-type': 'application/json', 'idempotency-key': id },
    body: writeJson({ id, ...notice, text: asPlainText(notice.text) }),
    guard: workspace.guard,
    newConnection: true,
    signal,
  }).catch((error: unknown) => {
    if (error instanceof AddressRefusal) throw error;
    throw new TransientError(`The webhook could not be reached: ${messageOf(error)}.`);
  });
  response.destroy();
  if (isSuccess(response)) return;
  const message = `The webhook answered HTTP ${response.statusCode}.`;
  throw isTransientStatus(response.statusCode ?? 0) ? new TransientError(message) : new Error(message);
}

/** By the organisation's own mail server. Its simulated version has no part in this. */
async function byMail({ notice, notify, workspace, signal }: Sending): Promise<void> {
  const sendMail = mailSender(workspace.get('builtins', 'send_email').settings, workspace.origin);
  await sendMail({ to: notify.email ?? [], subject: notice.title, body: notice.text }, { signal });
}

export const SENDERS: Record<(typeof CHANNELS)[number], (sending: Sending) => Promise<void>> = {
  webhook: toWebhook,
  email: byMail,
};
