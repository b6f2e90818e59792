/** A llama.cpp grammar (GBNF) under which a model can write nothing but valid calls or an answer. */
import type { ToolSpec } from '../../agent/model.ts';
import { Shape } from '../../agent/shape.ts';
import type { Json } from '../../definitions/json.ts';
import type { JsonSchema } from '../../definitions/values.ts';

/** Below this depth any JSON is allowed, which also ends a schema that refers to itself. */
const DEEPEST = 4;

const literal = (text: string): string => JSON.stringify(text);

/** One piece of any text, short of `</` and `letter`, with which its closing tag begins. */
const textBefore = (letter: string): string => `([^<] | "<"+ [^</] | "<"+ "/" [^<${letter}])`;

const BASIC_RULES = String.raw`
gap ::= " "?
string ::= "\"" ([^"\\\x00-\x1f] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4}))* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,14})
number ::= integer ("." [0-9]{1,15})? ([eE] [+-]? [0-9]{1,3})?
boolean ::= "true" | "false"
null ::= "null"
value ::= string | number | boolean | null | array | object
array ::= "[" (value ("," gap value)*)? "]"
object ::= "{" (string ":" gap value ("," gap string ":" gap value)*)? "}"`;

const BASIC_TYPES = new Set<Json>(['string', 'integer', 'number', 'boolean', 'null']);

class Rules {
  readonly lines: string[] = [];

  add(body: string): string {
    const name = `rule${this.lines.length}`;
    this.lines.push(`${name} ::= ${body}`);
    return name;
  }

  value(shape: Shape, depth: number): string {
    const { types, choices, hasAlternatives } = shape;
    if (types.size === 0 || depth > DEEPEST) return 'value';
    if (choices.length > 0 && !hasAlternatives) {
      return this.add(choices.map((choice) => literal(JSON.stringify(choice))).join(' | '));
    }
    const forms = [...types].map((type) => {
      if (type === 'object') return this.object(shape, depth);
      if (type !== 'array') return BASIC_TYPES.has(type) ? String(type) : 'value';
      const item = this.value(shape.items, depth + 1);
      return this.add(`"[" (${item} ("," gap ${item})*)? "]"`);
    });
    return forms.length === 1 ? String(forms[0]) : this.add(forms.join(' | '));
  }

  /** The required properties in order, then any of the others in order. */
  object(shape: Shape, depth: number): string {
    const { propertyNames } = shape;
    if (propertyNames.length === 0) return 'object';
    const required = shape.hasAlternatives ? [] : shape.required;
    const entry = (name: string): string =>
      this.add(`${literal(`${JSON.stringify(name)}:`)} gap ${this.value(shape.property(name), depth + 1)}`);
    const needed = required.map(entry);
    const optional = propertyNames.filter((name) => !required.includes(name)).map(entry);
    const anyOf = (entries: string[]): string => entries.map((rule) => `("," gap ${rule})?`).join(' ');
    if (needed.length > 0) return this.add(`"{" ${needed.join(' "," gap ')} ${anyOf(optional)} "}"`);
    const starts = optional.map((first, index) => `${first} ${anyOf(optional.slice(index + 1))}`);
    return this.add(`"{" (${starts.join(' | ')})? "}"`);
  }
}

export function replyGrammar(tools: readonly ToolSpec[], outputSchema: JsonSchema | undefined): string {
  const rules = new Rules();
  const calls = tools.map(({ name, input }) => {
    const body = input ? rules.object(Shape.of(input), 0) : `${textBefore('t')}*`;
    return `${literal(`${name}</tool><tool_input>`)} ${body}`;
  });
  const answer = outputSchema ? rules.value(Shape.of(outputSchema), 0) : `${textBefore('f')}+`;
  const replies = [`"<final_answer>" ${answer} "</final_answer>"`];
  if (calls.length > 0) {
    const call = rules.add(`"<tool>" (${calls.join(' | ')}) "</tool_input>"`);
    // What the reader discards may follow a call. Kept from writing that, a model would make another call in its place.
    replies.push(`${call} ("\\n"? ${call})* "\\n"? ("<observation>" | "<final_answer>")?`);
  }
  return [`root ::= ${replies.join(' | ')}`, ...rules.lines, BASIC_RULES].join('\n');
}
