import { isObject, type Json } from '../definitions/json.ts';

const MARK = '[secret]';
/** Hiding anything shorter would garble ordinary text, and so give the value away. */
const SHORTEST = 4;

/** The secrets that have been opened so far, to be kept out of everything that is shown or stored. */
export class Secrets {
  /** Longest first, so that a secret which holds another is hidden whole. */
  #spellings: string[] = [];

  /** Remembers `secret`, also as JSON, an address or a form would spell it, and returns it. */
  add(secret: string): string {
    const text = secret.trim().toWellFormed();
    if (text.length < SHORTEST || this.#spellings.includes(text)) return secret;
    const inJson = JSON.stringify(text).slice(1, -1);
    const inForm = new URLSearchParams({ '': text }).toString().slice(1);
    const spellings = [text, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(text), inForm];
    this.#spellings = [...new Set([...this.#spellings, ...spellings])].sort((a, b) => b.length - a.length);
    return secret;
  }

  hideIn(text: string): string {
    return this.#spellings.reduce((hidden, secret) => hidden.replaceAll(secret, MARK), text);
  }

  hideInJson(value: Json): Json {
    if (this.#spellings.length === 0) return value;
    if (typeof value === 'string') return this.hideIn(value);
    if (typeof value === 'number') return this.#spellings.includes(String(value)) ? MARK : value;
    if (Array.isArray(value)) return value.map((item) => this.hideInJson(item));
    if (!isObject(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [this.hideIn(key), this.hideInJson(item)]);
    return Object.fromEntries(entries);
  }
}

/** How a model or a tool reads its settings: only when it really runs. */
export interface Vault {
  readonly secrets: Secrets;
  /** A setting's value. `onVariable` is told each value taken from the environment, and the text before it. */
  expand(setting: string, onVariable?: (value: string, before: string) => void): string;
}

export const openSecret = (vault: Vault, setting: string): string => vault.secrets.add(vault.expand(setting));

const SECRET_HEADER = /auth|key|token|secret|cookie|password/i;

export function openHeaders(vault: Vault, headers: Record<string, string> = {}): Record<string, string> {
  const opened = Object.entries(headers).map(([name, setting]) => {
    const value = vault.expand(setting, (variable) => vault.secrets.add(variable)).trim();
    if (SECRET_HEADER.test(name)) vault.secrets.add(value.replace(/^(?:Bearer|Basic|Token) /i, ''));
    return [name.toLowerCase(), value];
  });
  return Object.fromEntries(opened);
}

/** An address, whose password and whose variables in the query are secrets. */
export function openAddress(vault: Vault, setting: string): string {
  const address = vault.expand(setting, (value, before) => before.includes('?') && vault.secrets.add(value));
  const password = /^\w+:\/\/[^/:@]*:([^/]*)@/.exec(address)?.[1];
  if (password) vault.secrets.add(password);
  return address.trim();
}
