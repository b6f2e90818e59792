/** Scenarios in a spreadsheet, or in a CSV or TSV file. */
import { defineMessages } from './template.ts';

export const tables = defineMessages({});
