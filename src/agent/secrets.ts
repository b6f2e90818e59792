import { inRehearsal } from '../context/rehearsal.ts';
import type { AddressGuard } from '../definitions/address-guard.ts';
import { isObject, type Json } from '../definitions/json.ts';
import { isNumeric } from '../definitions/numbers.ts';

export const HIDDEN = '[secret]';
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
   * One tool may echo the secret of another that has not run. So in live use, `open` is called before anything
   * is shown. A rehearsal never calls it: there, a secret is read only by a tool that really runs.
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
  /** A setting's value. `onVariable` is told each value taken from the environment, and the text before it. */
  expand(setting: string, onVariable?: (value: string, before: string) => void): string;
}

export const openSecret = (vault: Vault, setting: string): string => vault.secrets.add(vault.expand(setting));

const SECRET_ENDING = /(?:authorization|auth|cookie|key|token|secret|password)$/;
const SECRET_WORD =
  /^(?:api|app|access|auth|client)?(?:authorization|auth|cookie|key|token|secret|pass(?:word|wd|phrase)|pwd|credentials?|signature|sig)$/;
/** A name that ends so only says something about a secret, as X-Auth-Type does. */
const ABOUT_A_SECRET = /^(?:type|method|mode|algorithm|version|name|count|limit|url|file|path)$/;

/** Whether a header or a parameter of this name holds a secret. */
export function isSecretName(name: string): boolean {
  const plain = name.toLowerCase();
  if (plain.endsWith('idempotency-key')) return false;
  if (SECRET_ENDING.test(plain) || plain === 'appid') return true;
  const words =
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  return words.some((word) => SECRET_WORD.test(word)) && !ABOUT_A_SECRET.test(words.at(-1) ?? '');
}

export function openHeaders(vault: Vault, headers: Record<string, string> = {}): Record<string, string> {
  const opened = Object.entries(headers).map(([name, setting]) => {
    const value = vault.expand(setting, (variable) => vault.secrets.add(variable)).trim();
    if (isSecretName(name)) vault.secrets.add(value.replace(/^(?:Bearer|Basic|Token) /i, ''));
    if (/^cookie$/i.test(name))
      for (const [, part = ''] of value.matchAll(/=([^;]{8,})/g)) vault.secrets.add(part);
    return [name.toLowerCase(), value];
  });
  return Object.fromEntries(opened);
}

/** An address, whose password and whose variables in the query are secrets. */
export function openAddress(vault: Vault, setting: string): string {
  const address = vault.expand(setting, (value, before) => before.includes('?') && vault.secrets.add(value));
  const { username = '', password = '' } = URL.parse(address) ?? {};
  if (password) {
    const [user, secret] = [username, password].map(decodeURIComponent);
    vault.secrets.add(secret ?? '');
    vault.secrets.add(Buffer.from(`${user}:${secret}`).toString('base64'));
  }
  return address.trim();
}

/** Says which settings of a model or a tool hold secrets, without reading any of them. */
export function expectSecrets(
  vault: Vault,
  {
    address,
    headers = {},
    keys = [],
  }: { address?: string; headers?: Record<string, string>; keys?: string[] },
): void {
  if (address) vault.secrets.expect(() => openAddress(vault, address));
  for (const key of keys) vault.secrets.expect(() => openSecret(vault, key));
  for (const [name, value] of Object.entries(headers))
    vault.secrets.expect(() => openHeaders(vault, { [name]: value }));
}
