/** What the names of GGUF files say about them. */

const PART = /-(\d{5})-of-(\d{5})\.gguf$/i;

/** Leaves out the later parts of a model in parts, and the image encoders that come beside some models. */
export const ggufModels = (names: string[]): string[] =>
  names.filter(
    (name) => /\.gguf$/i.test(name) && !/^(\.|mmproj)/i.test(name) && Number(PART.exec(name)?.[1] ?? 1) === 1,
  );

export function hasQuantisation(name: string, quantisation: string): boolean {
  const words = name
    .replace(PART, '')
    .replace(/\.gguf$/i, '')
    .toUpperCase();
  const wanted = quantisation.toUpperCase();
  return words.split(/[-.]/).some((word) => word === wanted || word.endsWith(`_${wanted}`));
}

/** Every file of the model that `name` is one of. */
export function allParts(name: string): string[] {
  const count = PART.exec(name)?.[2];
  if (!count) return [name];
  return Array.from({ length: Number(count) }, (_, index) =>
    name.replace(PART, `-${String(index + 1).padStart(5, '0')}-of-${count}.gguf`),
  );
}
