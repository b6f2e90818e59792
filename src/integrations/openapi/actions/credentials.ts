/** Arguments that only carry the caller's credentials. A model has none to give: the connector's settings do. */

import type { OpenapiDefinition } from '../../../definitions/connector.ts';
import type { Json, JsonObject } from '../../../definitions/json.ts';
import { listIn, objectIn } from '../../../definitions/json-parts.ts';
import { type Document, textIn } from '../document/document.ts';
import type { Field, Parameter } from '../recipe.ts';
import { type Argument, declaredParameters, type Operation } from './operation.ts';

type Candidate = Argument<Field & Partial<Parameter>>;

const CREDENTIAL_NAME = /^(?:x[-_])?(?:(?:access|auth|api|bearer|oauth)[-_]?)?(?:token|key)$/i;
/** As in "Authentication token. Requires…", but not "The access token to revoke" or "Token of the next page". */
const SAYS_CREDENTIAL =
  /^(?:(?:an?|the|your) )?(?:auth(?:entication|ori[sz]ation)? (?:token|key)|(?:api|bearer) (?:token|key)(?= ?(?:$|[.,;(]|(?:used )?(?:for|to) auth)))(?! to (?!auth))/i;

const isDescribed = (name: string, description: Json | undefined): boolean =>
  CREDENTIAL_NAME.test(name) && SAYS_CREDENTIAL.test(textIn(description));

/** Gives a function that tells whether an argument of one of `operations` is a credential. */
export function credentialFinder(
  operations: readonly Operation[],
  document: Document,
  { auth, headers = {} }: OpenapiDefinition,
): (argument: Candidate, operation: Operation) => boolean {
  const { root } = document;
  const schemes = Object.values(
    objectIn(root.securityDefinitions ?? objectIn(root.components).securitySchemes),
  );
  const keys = schemes.map(objectIn).filter(({ type }) => type === 'apiKey');
  const signsIn = auth !== undefined || Object.keys(headers).some((name) => /^authorization$/i.test(name));
  // A document may describe its "token" parameter in most operations, and give no description in a few.
  const explained = new Set(
    operations
      .flatMap((operation) => parametersOrNone(operation, document))
      .filter(({ name, description }) => isDescribed(String(name), description))
      .map(({ name }) => name),
  );

  return ({ sent, schema }, { source }) => {
    if (sent.in === 'path') return false;
    const isKey = ({ name, in: place }: JsonObject): boolean =>
      place === sent.in && String(name).toLowerCase() === sent.name.toLowerCase();
    if (keys.some(isKey)) return true;
    // With no other way to say who calls, the argument is needed.
    if (!signsIn && listIn(objectIn(source).security ?? root.security).length === 0) return false;
    const { description } = objectIn(schema);
    return textIn(description) ? isDescribed(sent.name, description) : explained.has(sent.name);
  };
}

/** A broken operation is reported when its action is made. */
function parametersOrNone(operation: Operation, document: Document): JsonObject[] {
  try {
    return declaredParameters(operation, document);
  } catch {
    return [];
  }
}
