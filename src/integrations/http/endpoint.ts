/** Where an HTTP request goes, and with what credentials, in a form that is the same however it was written. */
import { unescape as decode } from 'node:querystring';
import type { Vault } from '../../agent/secrets.ts';
import type { Endpoint, ReadSetting } from '../../agent/tool.ts';
import { readMarks } from '../../definitions/secret-marks.ts';
import { type Auth, type HeaderSettings, headerText } from '../../definitions/tool-face.ts';

/** These choose a format or name the program. Any other header may be a credential, or pick a test account. */
const NEUTRAL_HEADER = /^(?:accept(?:-\w+)?|cache-control|content-type|user-agent)$/;
const UP_TO_THE_PATH = /^\s*\w+:\/\/[^/?#]*/;
const LOOPBACK = /^(?:127\.0\.0\.1|\[::1\])$/;
const PLACEHOLDER = /(?<!\$)\{[^{}/]+\}/g;

export interface HttpTarget {
  /** The method, or whatever else tells apart the calls to one address. */
  operation: string;
  /** A setting, or the function that makes the address from others. */
  address: string | ((read: ReadSetting) => string);
  /** Follows the path of `address`. It does not come from a setting, so it has no variables. */
  path?: string;
  headers?: HeaderSettings;
  auth?: Auth;
}

export function httpEndpoint(target: HttpTarget, vault: Vault): Endpoint {
  const { operation, address, path = '', auth } = target;
  const whole = (read: ReadSetting): string =>
    readMarks(typeof address === 'string' ? read(address) : address(read)).text;
  return {
    expand: (setting) => vault.expand(setting),
    parts: [
      () => operation,
      (read) => originOf(typeof address === 'string' ? address : address(read), read),
      (read) => pathOf(whole(read), path),
      (read) => queryOf([whole(read), path], auth, read),
      (read) => credentialsOf(whole(read), target, read),
    ],
  };
}

/** The scheme, host and port of an address. If the setting spells those out, no variable in the rest of it is read. */
export function originOf(address: string, read: ReadSetting): string {
  const written = UP_TO_THE_PATH.exec(address)?.[0].replace(/\/\/.*@/, '//');
  const text = read(written ?? address).trim();
  const url = URL.parse(text);
  return url ? `${url.protocol}//${url.hostname.replace(LOOPBACK, 'localhost')}:${url.port}` : text;
}

function pathOf(address: string, added: string): string {
  const paths = [address.trim().replace(UP_TO_THE_PATH, ''), added].map((text) =>
    text.replace(/[?#].*/s, '').replace(/\/$/, ''),
  );
  const path = paths.join('').replace(PLACEHOLDER, '{}');
  return decode(path.startsWith('/') ? new URL(`http://host${path}`).pathname : path);
}

function queryOf(addresses: string[], auth: Auth | undefined, read: ReadSetting): string {
  const written = addresses.map((text) => /\?([^#]*)/.exec(text.trim())?.[1] ?? '').join('&');
  const query = new URLSearchParams(written.replace(PLACEHOLDER, '{}'));
  if (auth?.type === 'key' && auth.in === 'query') query.append(auth.name, read(auth.value).trim());
  query.sort();
  return query.toString();
}

/** A token is the same credential under `auth` as under `headers`. */
function credentialsOf(
  address: string,
  { headers = {}, auth }: HttpTarget,
  read: ReadSetting,
): Map<string, string> {
  const sent = new Map<string, string>();
  const basic = (login: string): string => `Basic ${Buffer.from(login).toString('base64')}`;
  const login = /^\s*\w+:\/\/([^/?#]*)@/.exec(address)?.[1];
  if (login) sent.set('authorization', basic(login));
  for (const [name, value] of Object.entries(headers))
    if (!NEUTRAL_HEADER.test(name.toLowerCase()))
      sent.set(name.toLowerCase(), read(headerText(value)).trim());

  if (auth?.type === 'bearer') sent.set('authorization', `Bearer ${read(auth.token).trim()}`);
  if (auth?.type === 'basic')
    sent.set('authorization', basic(`${read(auth.username)}:${read(auth.password)}`));
  if (auth?.type === 'key' && auth.in === 'header')
    sent.set(auth.name.toLowerCase(), read(auth.value).trim());
  if (auth?.type === 'oauth')
    sent.set(
      'authorization',
      [read(auth.tokenUrl), read(auth.clientId), read(auth.clientSecret), auth.scope].join(' '),
    );
  return sent;
}
