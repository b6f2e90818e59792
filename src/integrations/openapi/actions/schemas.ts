/** Makes schemas that stand alone: whatever they refer to is inside them. */

import { isObject, type Json, type JsonObject, mapValues, writeJson } from '../../../definitions/json.ts';
import { listIn, objectIn } from '../../../definitions/json-parts.ts';
import type { JsonSchema } from '../../../definitions/values.ts';
import type { Document } from '../document/document.ts';
import { bundle, type Converted, type Reached } from './bundle.ts';
import { mapSubschemas, plainSchema } from './dialect.ts';
import { partsOf } from './outline.ts';

/**
 * In some documents nearly every schema leads to every other. An action takes this much of what it refers to,
 * nearest first, and beyond that accepts any value.
 */
const REFERRED_CHARS = 32 * 1024;

export class Schemas {
  readonly #document: Document;
  readonly #unwanted: string;
  readonly #converted = new Map<string, Converted>();

  /** Properties that are marked as `unwanted` are left out: a request has no read-only ones. */
  constructor(document: Document, unwanted: 'readOnly' | 'writeOnly') {
    this.#document = document;
    this.#unwanted = unwanted;
  }

  isUnwanted(property: Json): boolean {
    return partsOf(property, this.#document).some((part) => part[this.#unwanted] === true);
  }

  standAlone(source: JsonObject): JsonSchema {
    const references: string[] = [];
    const root = this.#convert(source, references);
    return bundle(objectIn(root), this.#reach(references));
  }

  /** Leaves none of the arguments out: a path's id often shares its schema with a read-only property. */
  ofArguments({ properties, ...rest }: JsonObject): JsonSchema {
    const references: string[] = [];
    const converted = mapValues(objectIn(properties), (schema) => this.#convert(schema, references));
    const root = { type: 'object', properties: converted, ...objectIn(this.#convert(rest, references)) };
    return bundle(root, this.#reach(references));
  }

  #reach(start: string[]): Map<string, Reached> {
    const reached = new Map<string, Reached>();
    const queue = start.map((reference) => ({ reference, distance: 1 }));
    let charsLeft = REFERRED_CHARS;
    for (const { reference, distance } of queue) {
      const known = reached.get(reference);
      if (known) {
        known.uses++;
        continue;
      }
      const converted = this.#convertTarget(reference);
      if (distance > 1 && converted.chars > charsLeft) continue;
      charsLeft -= converted.chars;
      reached.set(reference, { ...converted, uses: 1, distance });
      for (const next of converted.references) queue.push({ reference: next, distance: distance + 1 });
    }
    return reached;
  }

  #convertTarget(reference: string): Converted {
    const known = this.#converted.get(reference);
    if (known) return known;
    // This throws for references that only point at each other, on which a validator would never end.
    this.#document.follow({ $ref: reference });
    const references: string[] = [];
    const schema = this.#convert(this.#document.target(reference), references);
    const converted = { schema, references, chars: writeJson(schema).length };
    this.#converted.set(reference, converted);
    return converted;
  }

  /** `leftOutBeside` names the properties that another part of the same `allOf` marks as unwanted. */
  #convert(source: Json, references: string[], leftOutBeside: string[] = []): Json {
    if (!isObject(source)) return typeof source === 'boolean' ? source : {};
    if (typeof source.$ref === 'string') references.push(source.$ref);
    const leftOut = [...leftOutBeside, ...this.#unwantedIn(source)];
    const wanted = { ...source };
    if (isObject(source.properties)) {
      const entries = Object.entries(source.properties);
      wanted.properties = Object.fromEntries(entries.filter(([name]) => !leftOut.includes(name)));
    }
    const subschemas = mapSubschemas(wanted, (subschema, keyword) =>
      this.#convert(subschema, references, keyword.endsWith('Of') ? leftOut : []),
    );
    const required = [...new Set(listIn(source.required).map(String))].filter(
      (name) => !leftOut.includes(name),
    );
    return plainSchema(source, { ...subschemas, ...(required.length > 0 && { required }) });
  }

  #unwantedIn(source: JsonObject): string[] {
    if (!source.properties && !source.allOf && !source.required) return [];
    return partsOf(source, this.#document)
      .flatMap(({ properties }) => Object.entries(objectIn(properties)))
      .flatMap(([name, property]) => (this.isUnwanted(property) ? name : []));
  }
}
