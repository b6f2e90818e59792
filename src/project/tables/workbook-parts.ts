/** The XML inside an xlsx file, for what read-excel-file does not tell: sizes, formats, errors and merged cells. */
import { inflateRawSync } from 'node:zlib';
import { inMib, limits } from '../../definitions/limits.ts';
import { faultAt } from './rows.ts';

const ENTRY = Buffer.from('PK\x03\x04', 'latin1');
const ENTRY_HEADER_BYTES = 30;

export const tooLarge = (table: string, limit: string): Error =>
  faultAt(table, `This workbook passes the limit of ${limit}. Save it as "CSV UTF-8", which has none.`);

/** Goes by what each entry really unpacks to, since the sizes that a zip file states may be false. */
export function unpackParts(bytes: Buffer, table: string): Map<string, string> {
  const parts = new Map<string, string>();
  const overLimit = (): Error => tooLarge(table, `${inMib(limits.workbookUnpackedBytes)} unpacked`);
  let room: number = limits.workbookUnpackedBytes;
  for (let at = bytes.indexOf(ENTRY); at >= 0; at = bytes.indexOf(ENTRY, at + 1)) {
    const nameEnd = at + ENTRY_HEADER_BYTES + bytes.readUInt16LE(at + 26);
    const name = bytes.toString('utf8', at + ENTRY_HEADER_BYTES, nameEnd);
    if (!/\.(?:xml|rels)$/.test(name)) continue;
    const data = bytes.subarray(nameEnd + bytes.readUInt16LE(at + 28));
    const isStored = bytes.readUInt16LE(at + 8) === 0;
    try {
      const part = isStored
        ? data.subarray(0, bytes.readUInt32LE(at + 18))
        : inflateRawSync(data, { maxOutputLength: room });
      room -= part.length;
      if (room <= 0) throw overLimit();
      parts.set(name, part.toString());
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? overLimit() : error;
    }
  }
  return parts;
}

export interface Element {
  attribute(name: string): string | undefined;
  /** What follows the opening tag, up to the next element of this name. */
  content: string;
}

export function* elements(xml: string | undefined = '', name: string): Generator<Element> {
  const tags = new RegExp(`<(?:\\w+:)?${name}(?=[\\s/>])([^<>]*)>`, 'g');
  for (let tag = tags.exec(xml); tag; ) {
    const attributes = tag[1] ?? '';
    const next = tags.exec(xml);
    yield {
      attribute: (key) => new RegExp(`[\\s:]${key}=(["'])(.*?)\\1`).exec(attributes)?.[2],
      content: xml.slice(tag.index + tag[0].length, next?.index),
    };
    tag = next;
  }
}

/** The XML of each sheet, in the workbook's order. */
export function sheetParts(parts: Map<string, string>): { xml: string; isHidden: boolean }[] {
  const links = [...elements(parts.get('xl/_rels/workbook.xml.rels'), 'Relationship')];
  const targets = new Map(links.map(({ attribute }) => [attribute('Id'), attribute('Target') ?? '']));
  return [...elements(parts.get('xl/workbook.xml'), 'sheet')].map(({ attribute }) => ({
    xml: parts.get(`xl/${targets.get(attribute('id'))?.replace(/^\/xl\//, '')}`) ?? '',
    isHidden: /hidden/i.test(attribute('state') ?? ''),
  }));
}

const BUILT_IN_FORMATS = new Map([
  ['0', 'General'],
  ['1', '0'],
  ['2', '0.00'],
  ['3', '#,##0'],
  ['4', '#,##0.00'],
  ['9', '0%'],
  ['10', '0.00%'],
  ['49', '@'],
]);

/** The number format of each cell style, by its index. */
export function numberFormats(parts: Map<string, string>): string[] {
  const xml = parts.get('xl/styles.xml');
  const codes = new Map(BUILT_IN_FORMATS);
  for (const { attribute } of elements(xml, 'numFmt'))
    codes.set(attribute('numFmtId') ?? '', attribute('formatCode')?.replace(/&quot;|\\/g, '') ?? '');
  const [styles] = elements(xml, 'cellXfs');
  return [...elements(styles?.content, 'xf')].map(({ attribute }) => {
    const id = attribute('numFmtId') ?? '0';
    return codes.get(id) ?? `built-in ${id}`;
  });
}

/** The indexes, from 0, of an address such as B3. */
export function position(address = 'A1'): { row: number; column: number } {
  const [, letters = '', digits = ''] = /^([A-Z]*)(\d*)/.exec(address) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits) - 1, column: column - 1 };
}
