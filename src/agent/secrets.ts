import { unescape as decode } from 'node:querystring';
import { inRehearsal } from '../context/rehearsal.ts';
import type { AddressGuard } from '../definitions/address-guard.ts';
import { isObject, type Json } from '../definitions/json.ts';
import { isNumeric } from '../definitions/numbers.ts';
import { type ReasonOrText, redact } from '../definitions/reason.ts';
import { HIDDEN, readMarks } from '../definitions/secret-marks.ts';
import { type HeaderSettings, headerText } from '../definitions/tool-face.ts';
import { couldBeKey, isSecretName, keysInHeader, keysInPath, SHORTEST_KEY } from './recognise-secrets.ts';

export { HIDDEN };

/** Hiding anything shorter would garble ordinary text, and so give the value away. */
export const SHORTEST_SECRET = 4;

const hex = (code: number, digits: number): string =>
  code
    .toString(16)
    .padStart(digits, '0')
    .replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

/** A pattern for one character, as it is or as JSON, HTML, an address or a form would escape it. */
export function spellingsOf(char: string): string {
  if (/[a-zA-Z0-9]/.test(char)) return char;
  const units = char.split('').map((unit) => unit.charCodeAt(0));
  const itself = units.map((unit) => `\\u${unit.toString(16).padStart(4, '0')}`).join('');
  const inJson = units.map((unit) => `\\\\{1,4}u${hex(unit, 4)}`).join('');
  const inAddress = [...new TextEncoder().encode(char)].map((byte) => `%${hex(byte, 2)}`).join('');
  const code = char.codePointAt(0) ?? 0;
  const named = { '&': '|amp', '<': '|lt', '>': '|gt', '"': '|quot', "'": '|apos' }[char] ?? '';
  const inHtml = `&(?:#0*${code}|#[xX]0*${hex(code, 1)}${named});`;
  const short = { ' ': '|\\+', '\n': '|\\\\{1,4}n' }[char] ?? '';
  return `(?:${inHtml}|\\\\{0,3}${itself}|${inJson}|${inAddress}${short})`;
}

/** The engine cannot compile a pattern of thousands of escapes in a row. */
const LONGEST_PART = 256;

/** A longer secret, such as a private key, is matched as a run of its parts. */
function patternOf(secret: string): string {
  const chars = [...secret].map(spellingsOf);
  const parts = Math.ceil(chars.length / LONGEST_PART);
  const partAt = (_: unknown, part: number): string =>
    chars.slice((part * chars.length) / parts, ((part + 1) * chars.length) / parts).join('');
  return parts === 1 ? chars.join('') : `(?:${Array.from({ length: parts }, partAt).join('|')})+`;
}

/** Secrets, to be kept out of everything that is shown or stored. */
export class Secrets {
  readonly #known = new Set<string>();
  readonly #unopened: (() => unknown)[] = [];
  #pattern: RegExp | undefined;

  get known(): string[] {
    return [...this.#known];
  }

  add(secret: string): string {
    const text = secret.trim();
    if (text.length < SHORTEST_SECRET || this.#known.has(text)) return secret;
    this.#known.add(text);
    this.#pattern = undefined;
    return secret;
  }

  /**
   * Registers a function that reads a secret. One tool may echo the secret of another that has not run, so in live
   * use every such function is called before anything is shown. In a rehearsal none is called.
   */
  expect(open: () => unknown): void {
    this.#unopened.push(open);
  }

  openAll(): void {
    for (const open of this.#unopened.splice(0)) {
      try {
        open();
      } catch {
        // A variable that is not set cannot leak. Its own tool reports it, if it is ever called.
      }
    }
  }

  hideIn(text: string): string {
    const pattern = this.#currentPattern();
    return pattern ? text.replace(pattern, HIDDEN) : text;
  }

  hideInReason(said: ReasonOrText): ReasonOrText {
    return this.#currentPattern() ? redact(said, (text) => this.hideIn(text)) : said;
  }

  hideInJson(value: Json): Json {
    if (!this.#currentPattern()) return value;
    if (typeof value === 'string') return this.hideIn(value);
    if (isNumeric(value)) return this.#known.has(String(value)) ? HIDDEN : value;
    if (Array.isArray(value)) return value.map((item) => this.hideInJson(item));
    if (!isObject(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [this.hideIn(key), this.hideInJson(item)]);
    return Object.fromEntries(entries);
  }

  #currentPattern(): RegExp | undefined {
    if (this.#unopened.length > 0 && !inRehearsal()) this.openAll();
    if (this.#pattern || this.#known.size === 0) return this.#pattern;
    // Longest first, so that a secret which holds another is hidden whole.
    const secrets = [...this.#known].sort((a, b) => b.length - a.length);
    const spellings = secrets.map(patternOf);
    // The mark is matched too, so that hiding a text again leaves it as it is, even if a secret is "secret".
    this.#pattern = new RegExp([...spellings, '\\[secret\\]'].join('|'), 'g');
    return this.#pattern;
  }
}

/** How a model or a tool reads its settings: only when it really runs. */
export interface Vault {
  readonly secrets: Secrets;
  /** Present when its addresses are not the operator's own. Every connection has to pass it. */
  readonly guard?: AddressGuard;
  /** A setting's value. `onVariable` is told each value taken from the environment, the text before it, and its name. */
  expand(setting: string, onVariable?: (value: string, before: string, name: string) => void): string;
}

export const openSecret = (vault: Vault, setting: string): string => vault.secrets.add(vault.expand(setting));

export function openHeaders(vault: Vault, headers: HeaderSettings = {}): Record<string, string> {
  const opened = Object.entries(headers).map(([name, setting]) => {
    const isSecret = typeof setting === 'string';
    const value = vault
      .expand(headerText(setting), (variable) => isSecret && vault.secrets.add(variable))
      .trim();
    for (const key of isSecret ? keysInHeader(name, value) : []) vault.secrets.add(key);
    return [name.toLowerCase(), value];
  });
  return Object.fromEntries(opened);
}

const ORIGIN = /^[^?#]*?(\w+):\/\/[^/?#]*/;

/**
 * An address. Its secrets are its password, the parts that are marked, the values of parameters that are named like
 * a secret, the variables in its query, and whatever could be a key in what another variable puts after the host.
 */
export function openAddress(vault: Vault, setting: string): string {
  const variables: { value: string; before: string; name: string }[] = [];
  const expanded = vault.expand(setting, (value, before, name) => variables.push({ value, before, name }));
  const { text: address, parts: marked } = readMarks(expanded.trim());
  const [origin = '', scheme = ''] = ORIGIN.exec(expanded) ?? [];

  function keysInVariable({ value, before, name }: (typeof variables)[number]): string[] {
    const start = vault.expand(before).length;
    const isNamedKey = isSecretName(name) && value.length >= SHORTEST_KEY;
    if (before.includes('?')) return [value, ...keysInPath(value)];
    if (start >= origin.length && isNamedKey) return [value];
    // What follows a database's host is its name.
    if (!/^(?:http|ws)s?$/i.test(scheme)) return [];
    const isInOrigin = start + value.length <= origin.length && !value.includes('://');
    const isUser = origin.includes('@', start + value.length);
    if (isInOrigin) return (isNamedKey || isUser) && couldBeKey(value) ? [value] : [];
    return keysInPath(value.slice(Math.max(0, origin.length - start)));
  }

  const named = [...address.matchAll(/[?&]([^=&#]+)=([^&#{]+)/g)].flatMap(([, key = '', value = '']) =>
    isSecretName(key) ? value : [],
  );
  for (const key of [...marked, ...named, ...(origin ? variables.flatMap(keysInVariable) : [])])
    for (const spelling of [key, decode(key)]) vault.secrets.add(spelling);
  noteLogin(vault.secrets, URL.parse(address.replace(/^--[\w-]+=/, '')));
  return address;
}

/** An address that was given whole, as one variable or one secret setting, and so may have a key anywhere. */
export function openWholeAddress(secrets: Secrets, address: string): string {
  const expand: Vault['expand'] = (text, onVariable) => {
    onVariable?.(text, '', '');
    return text;
  };
  return openAddress({ secrets, expand }, address);
}

/** With no password, the user name may be the key. */
function noteLogin(secrets: Secrets, url: URL | null): void {
  const [user, password] = [decode(url?.username ?? ''), decode(url?.password ?? '')];
  const isKey = !password && url?.protocol.startsWith('http') && couldBeKey(user);
  if (!password && !isKey) return;
  secrets.add(password || user);
  secrets.add(Buffer.from(`${user}:${password}`).toString('base64'));
}

/** Says which settings of a model or a tool hold secrets, without reading any of them. */
export function expectSecrets(
  vault: Vault,
  { address, headers = {}, keys = [] }: { address?: string; headers?: HeaderSettings; keys?: string[] },
): void {
  if (address) vault.secrets.expect(() => openAddress(vault, address));
  for (const key of keys) vault.secrets.expect(() => openSecret(vault, key));
  for (const [name, value] of Object.entries(headers))
    vault.secrets.expect(() => openHeaders(vault, { [name]: value }));
}
