/** Secrets are write-only: which settings hold them, how they are left out, and how a save keeps them. */
import { isDeepStrictEqual } from 'node:util';
import { HIDDEN, isSecretName, openAddress, openHeaders, type Secrets } from '../../agent/secrets.ts';
import type { Path } from '../../definitions/errors.ts';
import { copyOf, isObject, type JsonObject } from '../../definitions/json.ts';
import type { Entry } from './entry.ts';
import { pathsIn, setAt, textsIn, valueAt } from './paths.ts';
import { simulationsIn } from './references.ts';

type Holder = Pick<Entry, 'kind' | 'settings' | 'variables'>;
type Text = { path: Path; text: string };

const AUTH_SECRETS = { bearer: 'token', basic: 'password', key: 'value', oauth: 'clientSecret' };
const ALWAYS = [
  'apiKey',
  'password',
  'env.*',
  'notify.webhook',
  ...Object.values(AUTH_SECRETS).map((key) => `auth.${key}`),
];
const HEADERS = ['headers.*', 'specHeaders.*'];
const ADDRESSES = ['url', 'baseUrl', 'spec', 'auth.tokenUrl'];
/** A password in an address, and a value in its query. */
const IN_AN_ADDRESS = /(?<=^\w+:\/\/[^/?#:]*:)[^/?#]+(?=@)|(?<=[?&]([^=&#]+)=)[^&#]+/g;

/** Of any scheme, since one that Ensayo cannot connect to may still hold a password. */
const isUrl = ({ text }: Text): boolean => /^(?!sqlite)\w+:\/\//i.test(text.trim());

/** The settings that are a secret as a whole. */
export function secretSettings(holder: Holder): Text[] {
  const { settings, variables = [] } = holder;
  const isSecretHeader = ({ path, text }: Text): boolean =>
    isSecretName(String(path.at(-1))) || variables.some((variable) => text.includes(variable));
  const seeds = simulationsIn(holder).flatMap(({ path, simulation }) =>
    textsIn(simulation, 'seed').map(({ text }) => ({ path: [...path, 'seed'], text })),
  );
  return [
    ...textsIn(settings, ...ALWAYS),
    // With no password, the user name is the key.
    ...(valueAt(settings, ['auth', 'password']) === '' ? textsIn(settings, 'auth.username') : []),
    ...textsIn(settings, ...HEADERS).filter(isSecretHeader),
    ...[...textsIn(settings, 'connection'), ...seeds].filter(isUrl),
  ];
}

/** The settings that may have a secret inside them, each with the secrets that it has. */
function partlySecret({ settings, variables = [] }: Holder): (Text & { parts: string[] })[] {
  return textsIn(settings, ...ADDRESSES, 'command.*').flatMap(({ path, text }) => {
    const named = [...text.matchAll(IN_AN_ADDRESS)].flatMap(([part, key]) =>
      (key === undefined || isSecretName(key)) && !/^\{[\w.-]+\}$/.test(part) ? part : [],
    );
    const parts = [...named, ...variables.filter((variable) => text.includes(variable))];
    return parts.length > 0 ? { path, text, parts } : [];
  });
}

/** `text` with a mark for each of `parts`, and what stood at each mark. */
function masked({ text, parts }: { text: string; parts: string[] }): { shown: string; hidden: string[] } {
  const escaped = parts.toSorted((a, b) => b.length - a.length).map((part) => part.replace(/\W/g, '\\$&'));
  const pattern = new RegExp(`(?<![a-z0-9])(?:${escaped.join('|')})(?![a-z0-9]|://)`, 'gi');
  return { shown: text.replace(pattern, HIDDEN), hidden: text.match(pattern) ?? [] };
}

export function withoutSecrets(holder: Holder): JsonObject {
  const settings = copyOf(holder.settings);
  for (const { path } of secretSettings(holder)) setAt(settings, path, undefined);
  for (const each of partlySecret(holder)) setAt(settings, each.path, masked(each).shown);
  return settings;
}

/** Makes its secrets known, so that they are hidden wherever any tool or model echoes one. */
export function noteSecrets(holder: Holder, secrets: Secrets): void {
  const vault = { secrets, expand: (setting: string) => setting };
  for (const { path, text } of secretSettings(holder)) {
    // A command's variables are all write-only, but most are ordinary words.
    if (path[0] === 'env' && !isSecretName(String(path[1]))) continue;
    secrets.add(text);
    secrets.expect(() => openAddress(vault, text));
    if (path.length === 2) openHeaders(vault, { [String(path[1])]: text });
  }
  for (const { parts } of partlySecret(holder)) for (const part of parts) secrets.add(part);
  for (const variable of holder.variables ?? []) secrets.add(variable);
}

/** Where its secrets are sent. */
function hostsOf(settings: JsonObject): unknown[] {
  const hosts = ADDRESSES.map((pattern) => {
    const text = textsIn(settings, pattern)[0]?.text.trim();
    const url = URL.parse(text ?? '');
    return url?.host ? `${url.protocol}//${url.host}` : text;
  });
  return [settings.type, settings.provider, settings.host, settings.port, ...hosts];
}

/**
 * `given`, with the earlier secrets that it leaves out. Null removes a secret. None is kept if the host has
 * changed: otherwise whoever may edit a tool could have its secrets sent to a server of their own.
 */
export function withKeptSecrets(
  given: JsonObject,
  earlier: Holder,
): { settings: JsonObject; cleared: Path[] } {
  const settings = copyOf(given);
  const auth = valueAt(earlier.settings, ['auth']);
  if (settings.auth === undefined && auth) settings.auth = withoutSecrets(earlier).auth ?? null;
  const isSameHost = isDeepStrictEqual(hostsOf(settings), hostsOf(earlier.settings));
  const isSameAuth = valueAt(settings, ['auth', 'type']) === valueAt(auth, ['type']);
  const omitted = secretSettings(earlier).filter(({ path }) => {
    return isOmitted(settings, path) && isStillWanted(settings, path) && (path[0] !== 'auth' || isSameAuth);
  });
  const [kept, cleared] = [[] as Text[], [] as Text[]];
  for (const secret of omitted) (isSameHost || secret.path.at(-1) === 'seed' ? kept : cleared).push(secret);

  for (const { path, text } of kept) setAt(settings, path, text);
  if (cleared.some(({ path }) => path[0] === 'auth')) delete settings.auth;
  for (const each of isSameHost ? partlySecret(earlier) : []) {
    const [text, { hidden }] = [valueAt(settings, each.path), masked(each)];
    if (typeof text === 'string')
      setAt(
        settings,
        each.path,
        text.replaceAll(HIDDEN, () => hidden.shift() ?? HIDDEN),
      );
  }
  return { settings, cleared: cleared.map(({ path }) => path) };
}

/** A seed goes with its sandbox, and a webhook with its notices. */
function isStillWanted(settings: JsonObject, path: Path): boolean {
  if (path.at(-1) === 'seed') return valueAt(settings, [...path.slice(0, -1), 'type']) === 'sandbox';
  return path[0] !== 'notify' || isObject(settings.notify);
}

/** A header's name is the same in any letter case. */
function isOmitted(settings: JsonObject, path: Path): boolean {
  const holder = valueAt(settings, path.slice(0, -1));
  const name = String(path.at(-1)).toLowerCase();
  const key = Object.keys(isObject(holder) ? holder : {}).find((each) => each.toLowerCase() === name);
  return key === undefined || valueAt(holder, [key]) === HIDDEN;
}

/** `settings` without those that were set to null in order to remove them. */
export function withoutRemoved(given: JsonObject): JsonObject {
  const settings = copyOf(given);
  for (const key of ['headers', 'specHeaders', 'env', 'actions', 'notify']) {
    const values = settings[key];
    for (const [name, value] of Object.entries(isObject(values) ? values : {}))
      if (value === null) setAt(settings, [key, name], undefined);
  }
  for (const path of pathsIn(settings, 'actions.*.simulation'))
    if (valueAt(settings, path) === null) setAt(settings, path, undefined);
  for (const key of ['auth', 'apiKey', 'password', 'headers', 'specHeaders', 'defaultSimulation'])
    if (settings[key] === null) delete settings[key];
  return settings;
}

/** The first setting that still has the mark where a secret should be. */
export const unfilledSecret = (holder: Holder): Path | undefined =>
  [...secretSettings(holder), ...textsIn(holder.settings, ...ADDRESSES)].find(({ text }) =>
    text.includes(HIDDEN),
  )?.path;
