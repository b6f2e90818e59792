import { type DestinationStream, type Logger, pino } from 'pino';
import { EnsayoError } from '../definitions/errors.ts';
import { noSuchName } from '../definitions/names.ts';

const LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];

/** One JSON object a line, on standard error. Bodies, headers and queries are never logged. */
export function createLog(level = 'info', destination?: DestinationStream): Logger {
  if (!LEVELS.includes(level)) throw new EnsayoError('usage', noSuchName('logLevel', level, LEVELS));
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      // A driver's error carries the values of the statement that failed.
      serializers: { err: (error: unknown) => String(error instanceof Error ? error.stack : error) },
    },
    destination ?? pino.destination({ fd: 2, sync: true }),
  );
}
