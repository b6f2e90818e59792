/** Text as a person sees it, so that two texts which look the same are the same. */

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const LINE_BREAK = /\r\n?|[\u0085\u2028\u2029]/g;
const SPACES = /[\p{Zs}\t]+/gu;
const HYPHEN = /[\u2010\u2011]/g;
const LIGATURE = /[\ufb00-\ufb06]/g;

/** A row of spaces of any kind is one space, and an accented letter is stored in one way. */
export const asSeen = (text: string): string =>
  text
    .replace(INVISIBLE, '')
    .replace(LINE_BREAK, '\n')
    .replace(SPACES, ' ')
    .replaceAll(' \n', '\n')
    .replace(HYPHEN, '-')
    .replace(LIGATURE, (ligature) => ligature.normalize('NFKC'))
    .normalize();
