/** Every refusal is a problem in the form of RFC 9457, which names the field at fault and the fix. */
import { STATUS_CODES } from 'node:http';
import * as z from 'zod';
import {
  DefinitionError,
  describePath,
  EnsayoError,
  ModelError,
  type Problem,
} from '../definitions/errors.ts';
import { type Reason, type ReasonOrText, withData } from '../definitions/reason.ts';
import { Refusal } from '../platform/refusal.ts';

const MOST_ERRORS = 100;

const reasonShape = z.object({
  code: z.string(),
  values: z.record(z.string(), z.unknown()).optional(),
}) as z.ZodType<Reason>;

export const problem = z
  .object({
    type: z.literal('about:blank'),
    title: z.string(),
    status: z.int(),
    code: z.string().describe('Stable, for programs.'),
    detail: z.string().describe('The cause and the fix.'),
    detailData: reasonShape.optional(),
    errors: z.array(
      z.object({
        field: z.string(),
        path: z.array(z.union([z.string(), z.int()])),
        message: z.string(),
        messageData: reasonShape.optional(),
      }),
    ),
    error: z
      .object({ message: z.string(), type: z.string(), code: z.string(), param: z.string().nullable() })
      .optional()
      .describe("Under /v1/ alone: the same again, where OpenAI's clients look for it."),
  })
  .meta({ id: 'problem' });

export type ProblemDetails = z.output<typeof problem>;

export function forOpenAi(details: ProblemDetails): ProblemDetails {
  const { status, code, detail: message, errors } = details;
  const type = status < 500 ? 'invalid_request_error' : 'server_error';
  return { ...details, error: { message, type, code, param: errors[0]?.field || null } };
}

/** Undefined for a fault of the server's own. */
export function problemOf(error: unknown): ProblemDetails | undefined {
  if (!(error instanceof EnsayoError)) return undefined;
  const status = error instanceof Refusal ? error.status : error instanceof ModelError ? 502 : 422;
  return describeProblem(status, error.code, error.reason, faultsIn(error));
}

function faultsIn(error: EnsayoError): readonly Problem[] {
  if (error instanceof DefinitionError) return error.problems.slice(0, MOST_ERRORS);
  return error instanceof Refusal && error.path ? [{ path: error.path, message: error.reason }] : [];
}

export const ownFault = (requestId: string): ProblemDetails =>
  describeProblem(
    500,
    'internal',
    `The server failed. Try again, or give its operator this request id: ${requestId}.`,
    [],
  );

export function describeProblem(
  status: number,
  code: string,
  detail: ReasonOrText,
  faults: readonly Problem[],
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
