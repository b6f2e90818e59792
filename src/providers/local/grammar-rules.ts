/** The parts of a llama.cpp grammar (GBNF): JSON that fits a schema, and free text up to a tag. */
import type { Shape } from '../../agent/shape.ts';
import { type Json, writeJson } from '../../definitions/json.ts';

/** Below this depth any JSON is allowed, which also ends a schema that refers to itself. */
const DEEPEST = 4;
/** A bounded repetition costs a rule for each time. */
const MOST_COUNTED = 40;

export const literal = (text: string): string => writeJson(text);

const JSON_RULES = String.raw`
gap ::= " "? | "\n" " "{0,12}
string ::= "\"" ([^"\\\x00-\x1f] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4}))* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,39})
number ::= integer ("." [0-9]{1,40})? ([eE] [+-]? [0-9]{1,3})?
boolean ::= "true" | "false"
null ::= "null"
value ::= string | number | boolean | null | array | object
array ::= "[" (value ("," gap value)*)? "]"
object ::= "{" (string ":" gap value ("," gap string ":" gap value)*)? "}"`;

const BASIC_TYPES = new Set<Json>(['string', 'integer', 'number', 'boolean', 'null']);

export class Rules {
  readonly #lines: string[] = [];

  add(body: string): string {
    const name = `rule${this.#lines.length}`;
    this.#lines.push(`${name} ::= ${body}`);
    return name;
  }

  /** The whole grammar. */
  text(root: string): string {
    return [`root ::= ${root}`, ...this.#lines, JSON_RULES].join('\n');
  }

  /**
   * Any text. Once it has spelled one of the tags that are the keys of `after`, what is given for that tag follows
   * instead. Unless `mayEnd`, it has to come to one of them.
   */
  textUntil(after: Record<string, string>, mayEnd: boolean): string {
    const tags = Object.keys(after);
    const starts = [...new Set(tags.flatMap((tag) => [...tag].map((_, length) => tag.slice(0, length))))];
    const first = this.#lines.length;
    // One rule for each start of a tag that the text may have just spelled.
    const ruleFor = (start: string): string => after[start] ?? `rule${first + starts.indexOf(start)}`;
    for (const start of starts) {
      const going = tags.filter((tag) => tag.startsWith(start)).map((tag) => tag.charAt(start.length));
      const letters = [...new Set(['<', ...going])];
      const ways = letters.map(
        (letter) => `${literal(letter)} ${ruleFor(letter === '<' ? letter : start + letter)}`,
      );
      this.add([...ways, `[^${letters.join('')}] ${ruleFor('')}`, ...(mayEnd ? ['""'] : [])].join(' | '));
    }
    return ruleFor('');
  }

  value(shape: Shape, depth: number): string {
    const { types, choices, hasAlternatives } = shape;
    if (types.size === 0 || depth > DEEPEST) return 'value';
    if (choices.length > 0 && !hasAlternatives) {
      return this.add(choices.map((choice) => literal(writeJson(choice))).join(' | '));
    }
    const forms = [...types].map((type) => {
      if (type === 'object') return this.object(shape, depth);
      if (type !== 'array') return BASIC_TYPES.has(type) ? String(type) : 'value';
      const item = this.value(shape.items, depth + 1);
      return this.add(`"[" (${item} ("," gap ${item})*)? "]"`);
    });
    return forms.length === 1 ? String(forms[0]) : this.add(forms.join(' | '));
  }

  /** The required properties in order. Any of the others may stand before, between or after them. */
  object(shape: Shape, depth: number): string {
    const { propertyNames } = shape;
    const required = shape.hasAlternatives ? [] : shape.required;
    const entry = (name: string): string =>
      this.add(`${literal(`${writeJson(name)}:`)} gap ${this.value(shape.property(name), depth + 1)}`);
    const needed = required.map(entry);
    const optional = propertyNames.filter((name) => !required.includes(name)).map(entry);
    if (shape.isOpen) optional.push('string ":" gap value');
    const braced = (entries: string): string => this.add(`"{" gap ${entries} gap "}"`);
    if (optional.length === 0) return braced(needed.join(' "," gap '));

    const other = this.add(optional.join(' | '));
    // The bound ends a model that repeats one argument for ever.
    const times = shape.isOpen || optional.length > MOST_COUNTED ? '*' : `{0,${optional.length}}`;
    const after = `("," gap ${other})${times}`;
    if (needed.length === 0) return braced(`(${other} ${after})?`);
    const before = this.add(`(${other} "," gap)${times}`);
    return braced(`${needed.map((rule) => `${before} ${rule}`).join(' "," gap ')} ${after}`);
  }
}
