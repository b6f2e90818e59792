/** The input of a flow's node, built from the flow's input and earlier responses. */
import { asText, isObject, type Json, mapValues, own, parseJson } from './json.ts';

/** `{name}`, or a field of it such as `{order.lines.0.sku}`. */
export const PLACEHOLDER = /\{\{|\}\}|\{([a-zA-Z_][\w-]*(?:\.[\w-]+)*)\}/g;
const ALONE = /^\{([a-zA-Z_][\w-]*(?:\.[\w-]+)*)\}$/;

export function namesIn(template: Json): string[] {
  if (Array.isArray(template) || isObject(template)) return Object.values(template).flatMap(namesIn);
  return [...String(template).matchAll(PLACEHOLDER)].flatMap(
    ([, reference]) => reference?.split('.', 1) ?? [],
  );
}

/** Fills in one pass, so that braces in a response stay text. A placeholder alone keeps its value's type. */
export function fillInput(template: Json, values: ReadonlyMap<string, Json>): Json {
  if (Array.isArray(template)) return template.map((item) => fillInput(item, values));
  if (isObject(template)) return mapValues(template, (item) => fillInput(item, values));
  if (typeof template !== 'string') return template;
  const alone = ALONE.exec(template)?.[1];
  if (alone) return lookUp(alone, values);
  return template.replace(PLACEHOLDER, (written, reference?: string) =>
    reference ? asText(lookUp(reference, values)) : written.charAt(0),
  );
}

function lookUp(reference: string, values: ReadonlyMap<string, Json>): Json {
  const [name = '', ...fields] = reference.split('.');
  const value = fields.reduce<Json | undefined>((at, field) => {
    const holder = typeof at === 'string' ? parseJson(at) : at;
    return Array.isArray(holder) ? holder[Number(field)] : isObject(holder) ? own(holder, field) : undefined;
  }, values.get(name));
  if (value === undefined) throw new Error(`"${name}" has no "${fields.join('.')}".`);
  return value;
}
