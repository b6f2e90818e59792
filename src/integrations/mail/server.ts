/** The settings of `send_email`, as the server to connect to. */

import { openAddress, openSecret, type Vault } from '../../agent/secrets.ts';
import type { AddressGuard } from '../../definitions/address-guard.ts';
import type { BuiltinDefinitions } from '../../definitions/builtins.ts';
import { invalid } from '../../definitions/errors.ts';
import { noSuchName } from '../../definitions/names.ts';
import { reason } from '../../definitions/reason.ts';
import { hostOf } from '../../network/host.ts';
import { missingSetting } from '../missing-setting.ts';

export interface MailServer {
  host: string;
  port: number;
  /** TLS from the first byte. Otherwise the connection turns to TLS if the server offers that. */
  secure: boolean;
  requireTLS: boolean;
  ignoreTLS: boolean;
  tls: { rejectUnauthorized: boolean };
  auth: { user: string; pass: string } | undefined;
  guard: AddressGuard | undefined;
}

interface ServerAddress {
  host: string;
  port: string;
  secure?: boolean;
  user?: string;
  password?: string;
  switches?: Record<string, boolean>;
}

const TLS_PORT = 465;
const SUBMISSION_PORT = 587;
const THIS_MACHINE = /^(?:localhost|127(?:\.\d+){3}|::1)$/i;
/** The mailer would take any of its options from an address, even a program to run. Only these get through. */
const SWITCHES = ['requireTLS', 'ignoreTLS', 'tls.rejectUnauthorized'];

export function readMailUrl(text: string): ServerAddress {
  const url = URL.parse(text);
  const isWhole = url?.hostname && /^smtps?:$/.test(url.protocol) && url.pathname.length <= 1 && !url.hash;
  if (!url || !isWhole || /%(?![\da-f]{2})/i.test(text)) {
    throw invalid(['url'], reason('builtins.badMailUrl'));
  }
  const switches = [...url.searchParams].map(([name, value]) => {
    if (!SWITCHES.includes(name)) throw invalid(['url'], noSuchName('option', name, SWITCHES));
    if (value !== 'true' && value !== 'false')
      throw invalid(['url'], reason('builtins.trueOrFalse', { name }));
    return [name, value === 'true'];
  });
  return {
    host: hostOf(url),
    port: url.port,
    secure: url.protocol === 'smtps:',
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    switches: Object.fromEntries(switches),
  };
}

/** Undefined for no text, which stands for the usual port. */
export function readPort(text: string): number | undefined {
  if (text === '') return undefined;
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65_535) return Number(text);
  throw invalid(['port'], reason('builtins.badPort'));
}

export function openMailServer(definition: BuiltinDefinitions['send_email'], vault: Vault): MailServer {
  const open = (setting: string | number = ''): string => vault.expand(String(setting)).trim();
  const url = open(definition.url);
  const address: ServerAddress = url
    ? readMailUrl(url)
    : { host: open(definition.host), port: open(definition.port) };
  const { host, switches = {} } = address;
  if (!host) throw missingSetting('send_email', reason('builtins.settingMailServer'));
  if (definition.url) openAddress(vault, definition.url);

  const port = readPort(address.port) ?? (address.secure ? TLS_PORT : SUBMISSION_PORT);
  const password = openSecret(vault, definition.password ?? '') || address.password;
  const auth = signIn(open(definition.user) || address.user, password, vault);
  const ignoreTLS = switches.ignoreTLS ?? false;
  return {
    host,
    port,
    secure: address.secure || port === TLS_PORT,
    // A password crosses a network in the clear only when the settings ask for that.
    requireTLS: switches.requireTLS ?? (auth !== undefined && !ignoreTLS && !THIS_MACHINE.test(host)),
    ignoreTLS,
    tls: { rejectUnauthorized: switches['tls.rejectUnauthorized'] ?? true },
    auth,
    guard: vault.guard,
  };
}

function signIn(user: string | undefined, pass: string | undefined, vault: Vault): MailServer['auth'] {
  if (!user && !pass) return undefined;
  if (!user || !pass) throw missingSetting('send_email', reason('builtins.settingLogin'));
  // These are the forms in which a server is sent the password, and so may echo it.
  for (const sent of [pass, `\0${user}\0${pass}`]) vault.secrets.add(Buffer.from(sent).toString('base64'));
  return { user, pass };
}
