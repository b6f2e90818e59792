/**
 * The placeholders of a message:
 *
 * - `{name}` is the value as it is. A list is joined with commas.
 * - `{names: and }` is a list, joined with what follows the colon.
 * - `{count:call|calls}` is the first form if the number is 1, and otherwise the second.
 *
 * A brace that is followed by a space or a quotation mark is plain text.
 */
import type { ReasonOrText, ReasonValue } from '../reason.ts';

const PLACEHOLDER = /\{(\w+)(?::([^}]*))?\}/g;

export function fillTemplate(
  template: string,
  values: Record<string, ReasonValue>,
  write: (part: ReasonOrText) => string,
): string {
  return template.replace(PLACEHOLDER, (_whole, name: string, option: string | undefined) => {
    const value = values[name] ?? '';
    if (Array.isArray(value)) return value.map(write).join(option ?? ', ');
    if (typeof value !== 'number') return write(value);
    return option?.split('|')[value === 1 ? 0 : 1] ?? String(value);
  });
}

/** The name of the placeholder that a template ends in, if it ends in one. */
export function closingPlaceholder(template: string): string | undefined {
  return [...template.matchAll(PLACEHOLDER)].find(
    ({ 0: written, index }) => index + written.length === template.length,
  )?.[1];
}

type NameAtStart<Text> = Text extends `${' ' | '"' | '}'}${string}`
  ? never
  : Text extends `${infer Inside}}${string}`
    ? Inside extends `${infer Name}:${string}`
      ? Name
      : Inside
    : never;

export type PlaceholdersIn<Template> = Template extends `${string}{${infer Rest}`
  ? NameAtStart<Rest> | PlaceholdersIn<Rest>
  : never;

type Message = { en: string; es: string };

type Unmatched<Each extends Message> =
  | Exclude<PlaceholdersIn<Each['en']>, PlaceholdersIn<Each['es']>>
  | Exclude<PlaceholdersIn<Each['es']>, PlaceholdersIn<Each['en']>>;

type Matched<All extends Record<string, Message>> = {
  [Code in keyof All]: [Unmatched<All[Code]>] extends [never]
    ? unknown
    : { inOneLanguageOnly: Unmatched<All[Code]> };
};

/** A message that lacks a language, or whose languages have different placeholders, does not compile. */
export const defineMessages = <const All extends Record<string, Message>>(all: All & Matched<All>): All =>
  all;
