/** A workbook's value as the text that its cell shows, with a warning where that depends on the computer. */
import { type Reason, reason, sentences } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import { type CellWarning, cellText } from './rows.ts';

const AS_TEXT = reason('tables.formatAsText');
/** Spreadsheet programs keep no more digits than this. */
const DIGITS = 15;

interface DisplayedText {
  text: string;
  warning?: CellWarning;
}

export function displayedText(value: unknown, format = 'General'): DisplayedText {
  if (typeof value === 'number') return displayedNumber(value, format);
  if (value instanceof Date) return displayedDate(value, format);
  if (typeof value === 'boolean') return { text: value ? 'TRUE' : 'FALSE' };
  return { text: cellText(String(value ?? '')) };
}

function displayedNumber(value: number, format: string): DisplayedText {
  const text = String(Number(value.toPrecision(DIGITS)));
  const withWarning = (cause: Reason): DisplayedText => ({
    text,
    warning: { kind: 'number', message: sentences(cause, AS_TEXT) },
  });
  if (Math.abs(value) >= 10 ** DIGITS) return withWarning(reason('tables.digitsLost', { digits: DIGITS }));
  if (/^(?:General|@)$/i.test(format)) return { text };
  if (/^\d+$/.test(text) && /^0+$/.test(format)) return { text: text.padStart(format.length, '0') };
  if (/^0\.0+$/.test(format) && text.split('.')[1]?.length === format.length - 2) return { text };
  if (/^\d{1,3}$/.test(text) && format === '#,##0') return { text };
  return withWarning(reason('tables.numberFormat', { text, format: quote(format) }));
}

function displayedDate(value: Date, format: string): DisplayedText {
  const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toJSON() ?? '';
  const text = moment.replace(/(?:T00:00:00)?\.000Z$/, '');
  if (/^yyyy-mm-dd(?:;@)?$/i.test(format) && !text.includes('T')) return { text };
  // A time alone is kept as one on the first day of the workbook's calendar.
  const isDay = value.getUTCFullYear() > 1904;
  const message = isDay
    ? reason('tables.dateCell', { text, advice: AS_TEXT })
    : reason('tables.timeCell', { advice: AS_TEXT });
  return { text, warning: { kind: isDay ? 'date' : 'broken', message } };
}
