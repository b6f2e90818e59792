/** The built-in tool `send_email`. */

import { expectSecrets, type Vault } from '../../agent/secrets.ts';
import type { BuiltinDefinitions } from '../../definitions/builtins.ts';
import { invalid, within } from '../../definitions/errors.ts';
import { failure } from '../../definitions/failures.ts';
import { asText, type Json, parseJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import type { ToolContext } from '../../definitions/tool.ts';
import { missingSetting } from '../missing-setting.ts';
import { type Mailbox, readMailbox } from './mailbox.ts';
import { type MailServer, openMailServer, readMailUrl, readPort } from './server.ts';

type Definition = BuiltinDefinitions['send_email'];
type Input = { to: string | string[]; cc?: string | string[]; subject: string; body: string };

const MAX_RECIPIENTS = 100;

export function mailSender(
  definition: Definition,
  vault: Vault,
): (input: Json, context: ToolContext) => Promise<unknown> {
  checkDefinition(definition);
  expectSecrets(vault, { address: definition.url, keys: definition.password ? [definition.password] : [] });

  return async (input, { signal }) => {
    const { server, from } = within(['send_email'], () => openSettings(definition, vault));
    const { subject, body, ...recipients } = input as Input;
    const [to, cc] = [readRecipients(recipients.to), readRecipients(recipients.cc)];
    if (to.length === 0) throw failure('builtins.noRecipient');
    if (to.length + cc.length > MAX_RECIPIENTS)
      throw failure('builtins.tooManyRecipients', { limit: MAX_RECIPIENTS });
    const { deliver } = await import('./deliver.ts');
    return deliver(server, { from, to, cc, subject: subject.replace(/\p{Cc}+/gu, ' '), text: body }, signal);
  };
}

/** A setting that holds a variable can be judged only at the call. */
function checkDefinition({ url, host, port, from }: Definition): void {
  const isKnown = (setting: unknown): setting is string =>
    typeof setting === 'string' && !setting.includes('${');
  if (url && (host || port)) throw invalid(['url'], reason('builtins.urlOrHost'));
  if (isKnown(url)) readMailUrl(url);
  if (isKnown(port)) readPort(port);
  if (isKnown(from)) readSender(from);
}

function openSettings(definition: Definition, vault: Vault): { server: MailServer; from: Mailbox } {
  const server = openMailServer(definition, vault);
  const from = vault.expand(definition.from ?? '');
  if (!from) throw missingSetting('send_email', reason('builtins.settingFrom'));
  return { server, from: readSender(from) };
}

function readSender(text: string): Mailbox {
  const sender = readMailbox(text);
  if (sender) return sender;
  throw invalid(['from'], reason('builtins.oneSender'));
}

function readRecipients(given: string | string[] = []): Mailbox[] {
  // A model that writes its arguments as XML can give a list only as JSON text.
  const list = typeof given === 'string' ? parseJson(given) : given;
  const texts = (Array.isArray(list) ? list : [given]).map(asText).filter((text) => text.trim() !== '');
  return texts.map((text) => {
    const mailbox = readMailbox(text);
    if (mailbox) return mailbox;
    throw failure('builtins.notOneAddress', { text: quote(text) });
  });
}
