/**
 * Translates the server's English, sentence by sentence. In a pattern, `{name}` stands for text that is kept as it is,
 * such as a user's, `{n}` for a number, and `{*name}` for text that is translated in turn. A sentence that no pattern fits stays in English.
 */

const HOLE = /\{(\*?)(\w+)\}/g;
/** Within a quotation, a full stop ends nothing. */
const PART = String.raw`(?:"(?:[^"\\]|\\.)*"|[^".]|\.(?! ))`;
const NUMBER = String.raw`-?\d[\d,.]*?`;
const SENTENCE = new RegExp(String.raw`^${PART}*\.|^.*`, 's');
/** Past this, it is mostly someone else's text. */
const LONGEST = 3000;

function compile(pattern: string): RegExp {
  const source = pattern
    .replace(/[.+?^$()|[\]\\]/g, '\\$&')
    .replace(HOLE, (_hole, _nested, name) => `(?<${name}>${name === 'n' ? NUMBER : `${PART}+?`})`);
  return new RegExp(`^${source}${/[.?]$/.test(pattern) ? String.raw`(?=\s|$)` : '$'}`, 's');
}

export function translator(sentences: Record<string, string>): (text: string) => string {
  const wordsIn = (pattern: string): number => pattern.replace(HOLE, '').length;
  const patterns = Object.entries(sentences)
    .toSorted(([a], [b]) => wordsIn(b) - wordsIn(a))
    .map(([english, translated]) => ({ regex: compile(english), translated }));

  function firstSentence(text: string): [written: string, translated: string] {
    for (const { regex, translated } of patterns) {
      const match = regex.exec(text);
      if (!match) continue;
      const fill = (_hole: string, isNested: string, name: string): string =>
        (isNested ? translate : String)(match.groups?.[name] ?? '');
      return [match[0], translated.replace(HOLE, fill)];
    }
    const [written = text] = SENTENCE.exec(text) ?? [];
    return [written, written];
  }

  function translate(text: string): string {
    if (text.length > LONGEST) return text;
    const done: string[] = [];
    for (let rest = text.trim(); rest !== ''; ) {
      const [written, translated] = firstSentence(rest);
      done.push(translated);
      rest = rest.slice(written.length).trimStart();
    }
    return done.join(' ');
  }

  return translate;
}
