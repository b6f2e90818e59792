import type { NoticeView } from '../../definitions/api/runs.ts';
import { integer, nullable, partOf, primary, primaryPartOf, text } from '../store/schema.ts';

export const CHANNELS = ['webhook', 'email'] as const;

export const notices = {
  id: primary,
  run_id: partOf('runs'),
  channel: text<(typeof CHANNELS)[number]>(),
  status: text<NoticeView['status']>(),
  tries: integer(),
  /** JSON: why the last try failed, or null. */
  error: text(),
};

export const addedToNotices = { error_data: nullable(text()) };

/** JSON: the problems of each evaluation that have been reported and are still there. */
export const noticeStates = { entry_id: primaryPartOf('entries'), reported: text() };
