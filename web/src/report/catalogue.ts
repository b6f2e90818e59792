/**
 * The report is built with this in place of the whole catalogue, most of which no report needs.
 * Each report brings the messages that its own records use.
 */
import { reports } from '../../../src/definitions/messages/reports.ts';
import { text } from '../../../src/definitions/messages/text.ts';
import { embedded } from './embedded.ts';

export const CATALOGUE = { ...reports, ...text, ...embedded<object>('messages')[0] };
