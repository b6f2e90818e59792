/** Tells secrets from ordinary values. Hiding an ordinary value would garble answers. */
import { unescape as decode } from 'node:querystring';

const SECRET_ENDING = /(?:authorization|auth|cookie|key|token|secret|password)$/;
const SECRET_WORD =
  /^(?:api|app|access|auth|client)?(?:authorization|auth|cookie|key|token|secret|pass(?:word|wd|phrase)|pwd|credentials?|signature|sig|clave|llave|secreto|contrasena|credencial(?:es)?)$/;
/** A name with one of these endings describes a secret but holds none, as X-Auth-Type does. */
const ABOUT_A_SECRET = /^(?:type|method|mode|algorithm|version|name|count|limit|url|file|path)$/;

/** Whether a header, a parameter or a variable of this name holds a secret. */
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

export const SHORTEST_KEY = 6;
/** Words that run on for this long may be a passphrase. */
const PHRASE_CHARS = { inAddress: 16, inHeader: 12 };
const WORD =
  /^(?:(?:\p{Lu}?\p{Ll}+(?:\p{Lu}\p{Ll}{2,})*|\p{Lu}+)\d{0,2}|\d{0,4}|\d[a-z]|v\d+(?:alpha|beta)\d*)$/u;
const ORDINARY_SHAPES = [
  /^\d{1,12}$/, // A number.
  /^\d{4}-\d\d-\d\d(?:-[a-z]{1,8})?$/, // A date, or a version that is named by one.
  /^(?:[\w.+-]+@)?(?:[a-z\d-]{1,15}\.)+[a-z]{2,8}(?::\d+)?$/, // A host, a file's name or a mail address.
  /^(?:application|text|image)\/[\w.+-]+$/,
  /^\{[\w.-]+\}$/, // The place of an argument.
];

/** Any text could be a key, unless it reads as a few words, a number, a date, a version or a host. */
export function couldBeKey(text: string, place: keyof typeof PHRASE_CHARS = 'inAddress'): boolean {
  if (text.length < SHORTEST_KEY || ORDINARY_SHAPES.some((shape) => shape.test(text))) return false;
  return text.length >= PHRASE_CHARS[place] || !text.split(/[ ,./_-]/).every((word) => WORD.test(word));
}

const SHORTEST_RANDOM_RUN = 12;

/** Surer than `couldBeKey`: it has a long run of letters and digits that is no word. */
export const looksRandom = (text: string): boolean =>
  text.split(/[^a-z\d]/i).some((run) => run.length >= SHORTEST_RANDOM_RUN && !WORD.test(run));

/** What could be a key in a path or a query, or in a part of one. An API may echo a piece of a segment alone. */
export function keysInPath(path: string): string[] {
  const segments = path
    .split(/[/?&#]/)
    .map((segment) => segment.replace(/^[\w.-]+=(?=[^=])|\{[\w.-]+\}/g, ''));
  const keys = segments.filter((segment) => couldBeKey(decode(segment)));
  return keys.flatMap((key) => [key, ...key.split(/[:;,.@]/).filter((piece) => couldBeKey(piece))]);
}

/** These say what the message is like, and never who sends it. */
const DESCRIBING_HEADER =
  /^(?:accept(?:-.*)?|content-.*|user-agent|(?:http-)?referer|origin|host|cache-control|prefer|x-title|x-requested-with|.*-(?:version|beta))$/i;

/** What an answer must not echo of a header that is secret. */
export function keysInHeader(name: string, value: string): string[] {
  if (isSecretName(name)) {
    const cookies = /^cookie$/i.test(name) ? [...value.matchAll(/=([^;]{8,})/g)] : [];
    return [value.replace(/^(?:Bearer|Basic|Token) /i, ''), ...cookies.map(([, part = '']) => part)];
  }
  if (DESCRIBING_HEADER.test(name)) return [];
  const path = /^https?:\/\/[^/?#]*(.*)/i.exec(value)?.[1];
  if (path !== undefined) return keysInPath(path);
  return [value, ...value.split(/[\s=;"]+/)].filter((part) => couldBeKey(part, 'inHeader'));
}
