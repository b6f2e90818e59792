/** The input of a flow's node, built from the flow's input and earlier responses. */
import { EnsayoError, type Path, type Problem } from './errors.ts';
import { asText, isObject, type Json, mapValues, own, parseJson } from './json.ts';
import { reason } from './reason.ts';
import { quote } from './text.ts';

/** `{name}`, or a field of it such as `{order.lines.0.sku}`. */
const REFERENCE = String.raw`\{([a-zA-Z_][\w-]*(?:\.[\p{L}\p{M}\p{N}_$@-]+)*)\}`;
export const PLACEHOLDER = new RegExp(String.raw`\{\{|\}\}|${REFERENCE}`, 'gu');
const ALONE = new RegExp(`^${REFERENCE}$`, 'u');
/** Also matches text that only starts like a placeholder, and captures its first word and the rest up to a brace. */
const NEAR_MISS = new RegExp(
  String.raw`${PLACEHOLDER.source}|\{(\s{0,8})([a-zA-Z_][\w-]*)([^{}\n]{0,200})(\}?)`,
  'gu',
);

export function namesIn(template: Json): string[] {
  if (Array.isArray(template) || isObject(template)) return Object.values(template).flatMap(namesIn);
  return [...String(template).matchAll(PLACEHOLDER)].flatMap(
    ([, reference]) => reference?.split('.', 1) ?? [],
  );
}

/** Whether it is empty, or has an argument that is. */
export function isUnfilled(template: Json): boolean {
  const parts = isObject(template) ? Object.values(template) : [template];
  return parts.length === 0 || parts.some((part) => typeof part === 'string' && part.trim() === '');
}

/** Finds text that was meant as a placeholder but is malformed, and so would be sent on unfilled. */
export function brokenPlaceholders(nodes: readonly { name: string; input?: Json }[]): Problem[] {
  const names = ['input', ...nodes.map(({ name }) => name)];

  function problemsIn(template: Json | undefined, path: Path): Problem[] {
    if (Array.isArray(template)) return template.flatMap((item, index) => problemsIn(item, [...path, index]));
    if (isObject(template)) {
      return Object.entries(template).flatMap(([key, item]) =>
        namesIn(key).some((name) => names.includes(name))
          ? { path: [...path, key], message: reason('definitions.placeholderInKey') }
          : problemsIn(item, [...path, key]),
      );
    }
    return nearMissesIn(typeof template === 'string' ? template : '', names).map((written) => ({
      path,
      message: reason('definitions.brokenPlaceholder', { placeholder: quote(written, 80) }),
    }));
  }

  return nodes.flatMap(({ input }, index) => problemsIn(input, ['nodes', index, 'input']));
}

/** Braces around JSON, code or GraphQL are text, even where a word in them is also a node's name. */
function nearMissesIn(text: string, names: readonly string[]): string[] {
  return [...text.matchAll(NEAR_MISS)].flatMap(([written, , space, name, rest = '', closing]) => {
    if (name === undefined) return [];
    const isPath = /^[.[]/.test(rest);
    if (!names.includes(name)) return isPath && closing && !space && !/\s/.test(rest) ? written : [];
    const isBare = rest.trim() === '' && Boolean(closing || !space);
    const hasOperator = /^\s*[|?*/]|^:\S/.test(rest) && Boolean(closing);
    return isPath || isBare || hasOperator ? written : [];
  });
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
  if (value === undefined)
    throw new EnsayoError(
      'missing_field',
      reason('definitions.missingField', { node: name, field: fields.join('.') }),
    );
  return value;
}
