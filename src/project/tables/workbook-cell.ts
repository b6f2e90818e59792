/** A workbook's value as the text that its cell shows, or with a doubt where that depends on the computer. */
import { quote } from '../../definitions/text.ts';
import { cellText, type Doubt } from './rows.ts';

const AS_TEXT = 'Format the cell as Text, and type it again as you mean it.';
/** Spreadsheet programs keep no more digits than this. */
const DIGITS = 15;

interface Shown {
  text: string;
  doubt?: Doubt;
}

export function shown(value: unknown, format = 'General'): Shown {
  if (typeof value === 'number') return shownNumber(value, format);
  if (value instanceof Date) return shownDate(value, format);
  if (typeof value === 'boolean') return { text: value ? 'TRUE' : 'FALSE' };
  return { text: cellText(String(value ?? '')) };
}

function shownNumber(value: number, format: string): Shown {
  const text = String(Number(value.toPrecision(DIGITS)));
  const doubted = (cause: string): Shown => ({
    text,
    doubt: { kind: 'number', message: `${cause} ${AS_TEXT}` },
  });
  if (Math.abs(value) >= 10 ** DIGITS)
    return doubted(`This number has lost its digits after the ${DIGITS}th.`);
  if (/^(?:General|@)$/i.test(format)) return { text };
  if (/^\d+$/.test(text) && /^0+$/.test(format)) return { text: text.padStart(format.length, '0') };
  if (/^0\.0+$/.test(format) && text.split('.')[1]?.length === format.length - 2) return { text };
  if (/^\d{1,3}$/.test(text) && format === '#,##0') return { text };
  return doubted(`This cell holds ${text}, but its number format (${quote(format)}) shows something else.`);
}

function shownDate(value: Date, format: string): Shown {
  const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toJSON() ?? '';
  const text = moment.replace(/(?:T00:00:00)?\.000Z$/, '');
  if (/^yyyy-mm-dd(?:;@)?$/i.test(format) && !text.includes('T')) return { text };
  // A time alone is kept as one on the first day of the workbook's calendar.
  const isDay = value.getUTCFullYear() > 1904;
  const message = isDay
    ? `This cell holds the date ${text}, which can be written in many ways. ${AS_TEXT}`
    : `This cell holds a time with no date. ${AS_TEXT}`;
  return { text, doubt: { kind: isDay ? 'date' : 'broken', message } };
}
