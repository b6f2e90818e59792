import type { Body } from '../recipe.ts';

export const FORM = 'application/x-www-form-urlencoded';
export const MULTIPART = 'multipart/form-data';

const essenceOf = (mediaType: string): string => mediaType.split(';', 1).join().trim().toLowerCase();

/** Documents that are made from code often say "anything" where they mean JSON. */
export const isJsonType = (mediaType: string): boolean =>
  /[/+]json$|^(?:\*|application)\/\*$/.test(essenceOf(mediaType));

export function encodingOf(mediaType: string): Body['encoding'] {
  if (isJsonType(mediaType)) return 'json';
  if (essenceOf(mediaType) === FORM) return 'form';
  return essenceOf(mediaType) === MULTIPART ? 'multipart' : 'text';
}

/** The one that suits a tool's arguments best. */
export function bestMediaType(mediaTypes: string[]): string | undefined {
  const ranked = (['json', 'form', 'multipart', 'text'] as const).flatMap((encoding) =>
    mediaTypes.filter((mediaType) => encodingOf(mediaType) === encoding),
  );
  return ranked.find((mediaType) => essenceOf(mediaType) === 'application/json') ?? ranked[0];
}
