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
import { type ReasonOrText, reason, withData } from '../definitions/reason.ts';
import { Refusal } from '../platform/refusal.ts';

const MOST_ERRORS = 100;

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
