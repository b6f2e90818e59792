import { invalid } from '../../definitions/errors.ts';
import { httpUrl } from '../../network/request.ts';
import type { Entry } from '../entries/entry.ts';
import { valueAt } from '../entries/paths.ts';
import { MARK } from '../entries/variable-marks.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Refuses a notice that could never be sent, and gives a warning for one that cannot be yet. */
export function checkNotify({ settings }: Entry, workspace: Workspace): string[] {
  if (settings.notify === undefined) return [];
  const [webhook, email] = ['webhook', 'email'].map((key) => valueAt(settings, ['notify', key]));
  if (webhook === undefined && email === undefined)
    throw invalid(['notify'], 'Give a "webhook", an "email", or both.');
  // A variable of the operator's that has no value is no reason not to start.
  const lacksVariable = String(webhook).search(MARK) >= 0;
  if (webhook !== undefined && !lacksVariable && !httpUrl(String(webhook)))
    throw invalid(['notify', 'webhook'], 'Give a whole address, starting with http:// or https://.');
  const { from, url, host } = workspace.get('builtins', 'send_email').settings;
  if (email === undefined || (from && (url || host))) return [];
  return ['notify.email: no mail can be sent until an admin gives "send_email" a mail server and a sender.'];
}
