/** One operation of a document, and the arguments that are made of it. */

import { failure } from '../../../definitions/failures.ts';
import type { Json, JsonObject } from '../../../definitions/json.ts';
import { listIn, objectIn } from '../../../definitions/json-parts.ts';
import { shortHash, tally } from '../../unique-names.ts';
import { type Document, textIn } from '../document/document.ts';
import type { Field, Recipe } from '../recipe.ts';

export interface Operation {
  /** Empty when it has none. */
  id: string;
  method: Recipe['method'];
  path: string;
  /** The operation as the document has it, and the path item that holds it. */
  source: Json;
  pathItem: JsonObject;
}

/** An argument that has yet to be given a name of its own. */
export interface Argument<Sent extends Field = Field> {
  sent: Sent;
  /** In the document's own dialect. */
  schema: Json;
  isRequired: boolean;
}

export const described = (schema: Json | undefined, description: Json | undefined): Json =>
  textIn(description) ? { ...objectIn(schema), description: textIn(description) } : (schema ?? {});

/** The operation's own parameters replace those that its path shares. */
export function declaredParameters({ source, pathItem }: Operation, document: Document): JsonObject[] {
  const lists = [pathItem.parameters ?? [], objectIn(source).parameters ?? []];
  if (!lists.every(Array.isArray)) throw failure('openapi.parametersNotList');
  const entries = lists.flat().map((entry): [string, JsonObject] => {
    const parameter = document.follow(entry);
    const name = String(parameter.name ?? '');
    if (name === '' && parameter.in !== 'body') throw failure('openapi.unnamedParameter');
    return [
      `${parameter.in} ${parameter.in === 'header' ? name.toLowerCase() : name}`,
      { ...parameter, name },
    ];
  });
  return [...new Map(entries).values()];
}

/** The first server, with its variables at their defaults, and without any password. */
export function serverOf({ source, pathItem }: Operation, { root, isSwagger }: Document): string {
  const operation = objectIn(source);
  if (isSwagger) return swaggerServer(root, listIn(operation.schemes ?? root.schemes));
  const [server] = [operation, pathItem, root].flatMap(({ servers }) => listIn(servers));
  const { url, variables } = objectIn(server);
  const filled = textIn(url).replace(/\{([^{}]+)\}/g, (placeholder, name: string) => {
    const variable = objectIn(objectIn(variables)[name]);
    return String(variable.default ?? listIn(variable.enum)[0] ?? placeholder);
  });
  return filled.replace(/^([^/]*\/\/)[^/]*@/, '$1') || '/';
}

function swaggerServer({ host, basePath }: JsonObject, schemes: Json[]): string {
  const path = textIn(basePath).replace(/^\/?/, '/');
  if (!textIn(host)) return path;
  const scheme = ['https', 'http'].find((each) => schemes.includes(each));
  return `${scheme ? `${scheme}:` : ''}//${textIn(host).replace(/^.*@/, '')}${path}`;
}

const wordsOf = ({ method, path }: Operation): string =>
  [method.toLowerCase(), ...(path.match(/[a-zA-Z0-9]+/g) ?? [])].join('_');

/**
 * Makes a function that gives each of `operations` a name of its own. Their order plays no part: if it did, a
 * reordered document would hand one operation's simulated version to another.
 */
export function namer(operations: readonly Operation[]): (operation: Operation) => string {
  const idUses = tally(operations.map(({ id }) => id));
  const hasOwnId = ({ id }: Operation): boolean => id !== '' && idUses.get(id) === 1;
  const wanted = (operation: Operation): string =>
    hasOwnId(operation) ? operation.id : [operation.id, wordsOf(operation)].filter(Boolean).join('_');
  const uses = tally(operations.map(wanted));

  return (operation) => {
    const name = wanted(operation);
    if (hasOwnId(operation) || uses.get(name) === 1) return name;
    return `${name}_${shortHash(`${operation.method} ${operation.path}`)}`;
  };
}
