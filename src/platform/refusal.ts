import { EnsayoError, type Path } from '../definitions/errors.ts';
import { type Noun, nounFor } from '../definitions/names.ts';
import { type ReasonOrText, reason, sentences } from '../definitions/reason.ts';
import { quote } from '../definitions/text.ts';

export type RefusalStatus = 401 | 403 | 404 | 405 | 409 | 413 | 422 | 429 | 502 | 503;

/** A request that is turned down, and changes nothing. An invalid one may also throw a `DefinitionError`. */
export class Refusal extends EnsayoError {
  override name = 'Refusal';
  readonly status: RefusalStatus;
  /** The field at fault, if there is one. */
  readonly path: Path | undefined;
  readonly headers: Record<string, string> = {};

  constructor(status: RefusalStatus, code: string, message: ReasonOrText, path?: Path) {
    super(code, message);
    this.status = status;
    this.path = path;
  }

  withHeaders(headers: Record<string, string>): this {
    Object.assign(this.headers, headers);
    return this;
  }
}

export const forbidden = (message: ReasonOrText, path?: Path): Refusal =>
  new Refusal(403, 'forbidden', message, path);

export const conflict = (message: ReasonOrText, path?: Path): Refusal =>
  new Refusal(409, 'conflict', message, path);

/** Also for what another organisation has, so that the two cannot be told apart. */
export const notFound = (noun: Noun, name: string): Refusal =>
  new Refusal(404, 'not_found', reason('accounts.notFound', { noun: nounFor(noun), name: quote(name, 80) }));

/** `cause` is a sentence. */
export function tooMany(cause: ReasonOrText, waitMs: number): Refusal {
  const seconds = Math.max(1, Math.ceil(waitMs / 1000));
  const wait =
    seconds > 120
      ? reason('accounts.waitMinutes', { count: Math.ceil(seconds / 60) })
      : reason('accounts.waitSeconds', { count: seconds });
  return new Refusal(429, 'too_many', sentences(cause, wait)).withHeaders({ 'retry-after': String(seconds) });
}
