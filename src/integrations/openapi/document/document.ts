import { unescape as decode } from 'node:querystring';
import { causeOf, failure } from '../../../definitions/failures.ts';
import { type Json, type JsonObject, own } from '../../../definitions/json.ts';
import { objectIn } from '../../../definitions/json-parts.ts';
import { type ReasonOrText, reason } from '../../../definitions/reason.ts';
import { quote } from '../../../definitions/text.ts';

/** Each file that was asked for, or why it could not be read. */
export type Files = Map<string, Json | Error>;

export const NOT_ALLOWED = reason('openapi.refNotAllowed');
const MOST_HOPS = 64;

export const fileOf = ({ href }: URL): string => href.split('#', 1).join();

/** A part of a document that should be an object or a list, and may be missing or anything else. */
export const textIn = (value: Json | undefined): string => (typeof value === 'string' ? value.trim() : '');

/** An OpenAPI document. References are followed on demand, so a broken one spoils only what needs it. */
export class Document {
  readonly root: JsonObject;
  readonly isSwagger: boolean;
  readonly #url: URL;
  readonly #files: Files;
  readonly #targets = new Map<string, Json>();

  constructor(root: JsonObject, url: URL, files: Files) {
    this.root = root;
    this.isSwagger = root.openapi === undefined;
    this.#url = url;
    this.#files = files;
  }

  /** What `reference` points at. This reads nothing. */
  target(reference: string): Json {
    const target = this.#targets.get(reference) ?? this.#find(reference);
    this.#targets.set(reference, target);
    return target;
  }

  /** `value`, or the object that it refers to, with whatever stands beside the reference. */
  follow(value: Json | undefined): JsonObject {
    let current = objectIn(value);
    for (let hops = 0; typeof current.$ref === 'string'; hops++) {
      const { $ref, ...beside } = current;
      if (hops === MOST_HOPS) throw this.#fault($ref, reason('openapi.refLoops'));
      current = { ...objectIn(this.target($ref)), ...beside };
    }
    return current;
  }

  #find(reference: string): Json {
    const url = URL.parse(reference, this.#url.href);
    const file = url ? this.#files.get(fileOf(url)) : undefined;
    if (!url || file === undefined) throw this.#fault(reference, NOT_ALLOWED);
    if (file instanceof Error) throw this.#fault(reference, causeOf(file));
    const [anchor, ...keys] = url.hash.slice(1).split('/');
    if (anchor) throw this.#fault(reference, reason('openapi.refAnchor'));
    const target = keys.map(unescapeKey).reduce(childOf, file);
    if (target === undefined || target === null) throw this.#fault(reference, reason('openapi.refMissing'));
    return target;
  }

  #fault(reference: string, cause: ReasonOrText): Error {
    const shown = reference.replace(`${fileOf(this.#url)}#`, '#');
    return failure('openapi.badRef', { reference: quote(shown), cause });
  }
}

const unescapeKey = (key: string): string => decode(key).replaceAll('~1', '/').replaceAll('~0', '~');

function childOf(parent: Json | undefined, key: string): Json | undefined {
  return Array.isArray(parent) ? parent[Number(key)] : own(objectIn(parent), key);
}
