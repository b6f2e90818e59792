/** Arguments written as XML elements. This is no XML parser: a value's markup and entities are left alone. */

export type XmlField = [name: string, xml: string];

const CDATA_START = '<![CDATA[';
const CDATA_END = ']]>';

/** Undefined unless `xml` is a row of whole elements with only white space between them. */
export function readXmlFields(xml: string): XmlField[] | undefined {
  const opener = /\s*<([\p{L}_][\p{L}\p{N}_:.-]{0,79})\s{0,8}(\/?)>/uy;
  const fields: XmlField[] = [];
  const length = xml.trimEnd().length;
  for (let position = 0; position < length; ) {
    opener.lastIndex = position;
    const [, name, selfClosing] = opener.exec(xml) ?? [];
    if (name === undefined) return undefined;
    const start = opener.lastIndex;
    const closer = selfClosing ? { start, end: start } : findCloser(xml, name, start);
    if (!closer) return undefined;
    fields.push([name, xml.slice(start, closer.start)]);
    position = closer.end;
  }
  return fields;
}

function findCloser(xml: string, name: string, from: number): { start: number; end: number } | undefined {
  const tagOrCdata = /<!\[CDATA\[|<(\/?)([\p{L}_][\p{L}\p{N}_:.-]{0,79})(?:\s[^<>]{0,200})?>/gu;
  let depth = 1;
  tagOrCdata.lastIndex = from;
  for (let match = tagOrCdata.exec(xml); match; match = tagOrCdata.exec(xml)) {
    const [raw, closing, tag] = match;
    if (tag === undefined) {
      const end = xml.indexOf(CDATA_END, tagOrCdata.lastIndex);
      if (end === -1) return undefined;
      tagOrCdata.lastIndex = end;
    } else if (tag.toLowerCase() === name.toLowerCase() && !raw.endsWith('/>')) {
      depth += closing ? -1 : 1;
      if (depth === 0) return { start: match.index, end: tagOrCdata.lastIndex };
    }
  }
  return undefined;
}

/** The inside of `xml`, if all of it is CDATA. */
export function cdataOf(xml: string): string | undefined {
  const text = xml.trim();
  if (!text.startsWith(CDATA_START) || !text.endsWith(CDATA_END)) return undefined;
  return text.replace(/<!\[CDATA\[([\s\S]*?)\]\]>/g, '$1');
}

/** An element's value: its CDATA, or else its text less one line break at each end. */
export function xmlText(xml: string): string {
  return cdataOf(xml) ?? xml.replace(/^\r?\n/, '').replace(/\r?\n$/, '');
}
