/** Turns errors into the problem details (RFC 9457) with which the API refuses a request. */

import { STATUS_CODES } from 'node:http';
import type { ProblemDetails } from '../definitions/api/problem.ts';
import {
  DefinitionError,
  describePath,
  EnsayoError,
  ModelError,
  type Problem,
} from '../definitions/errors.ts';
import { type Reason, type ReasonOrText, reason, withData } from '../definitions/reason.ts';
import { Refusal } from '../platform/refusal.ts';

const MOST_ERRORS = 100;
const RETRY_SECONDS = 5;

const NETWORK = /^(ECONN(REFUSED|RESET|ABORTED)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/;
/** PostgreSQL's codes for a lost connection, exhausted resources, a shutdown or a standby, and SQLite's equivalents. */
const DATABASE = /^((08|53|57P)\w+|25006|55000|SQLITE_(BUSY|FULL|IOERR)\w*)$/;
/** PostgreSQL's driver gives these errors no code, only a message. */
const DRIVER = /^(Connection terminated|timeout exceeded when trying to connect|Client .* not queryable)/;
const DISK_FULL = /^(53100|SQLITE_FULL)$/;

export function forOpenAi(details: ProblemDetails): ProblemDetails {
  const { status, code, detail: message, errors } = details;
  const type = status < 500 ? 'invalid_request_error' : 'server_error';
  return { ...details, error: { message, type, code, param: errors[0]?.field || null } };
}

/** Undefined for an unexpected error, whose message must not reach the client. */
export function problemOf(error: unknown): ProblemDetails | undefined {
  if (!(error instanceof EnsayoError)) return undefined;
  const status = error instanceof Refusal ? error.status : error instanceof ModelError ? 502 : 422;
  return problemDetails(status, error.code, error.reason, faultsIn(error));
}

function faultsIn(error: EnsayoError): readonly Problem[] {
  if (error instanceof DefinitionError) return error.problems.slice(0, MOST_ERRORS);
  return error instanceof Refusal && error.path ? [{ path: error.path, message: error.reason }] : [];
}

export const internalError = (requestId: string): ProblemDetails =>
  problemDetails(500, 'internal', reason('requests.serverFailed', { id: requestId }));

export function problemDetails(
  status: number,
  code: string,
  detail: ReasonOrText,
  faults: readonly Problem[] = [],
): ProblemDetails {
  const errors = faults.map(({ path, message }) => ({
    field: describePath(path),
    path: [...path],
    ...withData('message', message),
  }));
  return {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? 'Error',
    status,
    code,
    ...withData('detail', detail),
    errors,
  };
}

/** Tells a store that cannot be reached from a fault of the server itself, for which it gives undefined. */
function causeOfOutage(error: unknown): Reason | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = String((error as { code?: unknown }).code);
  if (DISK_FULL.test(code)) return reason('requests.diskIsFull');
  const isOutage = NETWORK.test(code) || DATABASE.test(code) || DRIVER.test(error.message);
  return isOutage ? reason('requests.storeIsDown') : causeOfOutage(error.cause);
}

/** Undefined unless the store cannot be reached. */
export function outageRefusal(error: unknown): Refusal | undefined {
  const cause = causeOfOutage(error);
  if (!cause) return undefined;
  return new Refusal(503, 'no_store', cause).withHeaders({ 'retry-after': String(RETRY_SECONDS) });
}
