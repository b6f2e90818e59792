/** An English phrase is its own key. The compiler refuses one that has no Spanish. */
import { dataOrText, inLanguage, type Language, type ReasonOrText } from '../../../src/definitions/reason.ts';
import { sharedValue } from '../ui/shared-value.ts';
import type { phrases } from './es/all.ts';
import singulars from './singulars.json' with { type: 'json' };

export type Phrase = keyof typeof phrases;
export type { Language };

export const LANGUAGES: Record<Language, string> = { en: 'English', es: 'Español' };

const KEY = 'ensayo.language';

export const language = sharedValue<Language>('en');

export const browserLanguage = (): Language =>
  navigator.languages.find((tag) => /^e[ns]\b/.test(tag))?.startsWith('es') ? 'es' : 'en';

export const chosenLanguage = (): Language =>
  (localStorage.getItem(KEY) as Language | null) ?? browserLanguage();

/** The browser's own variety of the language, such as es-MX, if it has one. */
export const locale = (): string =>
  navigator.languages.find((tag) => tag.startsWith(language.get()) && /^\w\w(-\w+)?$/.test(tag)) ??
  language.get();

let translations: Record<string, string> = singulars;

export async function speak(chosen: Language): Promise<void> {
  const spanish = chosen === 'es' ? await import('./es/all.ts') : undefined;
  translations = spanish?.phrases ?? singulars;
  document.documentElement.lang = chosen;
  language.set(chosen);
}

export function chooseLanguage(chosen: Language): Promise<void> {
  localStorage.setItem(KEY, chosen);
  return speak(chosen);
}

/** With a `count` of 1, the phrase's singular is used. */
export function t(phrase: Phrase, values: Record<string, unknown> = {}): string {
  const singular = values.count === 1 ? translations[`${phrase}_one`] : undefined;
  const shown: typeof values = { ...values, count: Number(values.count).toLocaleString(locale()) };
  return (singular ?? translations[phrase] ?? phrase).replace(/\{\{(\w+)\}\}/g, (_whole, name) =>
    String(shown[name] ?? ''),
  );
}

/** A reason in the user's language. `text` is the English that the server sends beside it, or in its place. */
export const say = (data: ReasonOrText | undefined, text = ''): string =>
  inLanguage(language.get(), dataOrText(data, text));
