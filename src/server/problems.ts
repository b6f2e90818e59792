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
import { Refusal } from '../platform/refusal.ts';

const MOST_ERRORS = 100;

export const problem = z
  .object({
    type: z.literal('about:blank'),
    title: z.string(),
    status: z.int(),
    code: z.string().describe('Stable, for programs.'),
    detail: z.string().describe('The cause and the fix.'),
    errors: z.array(
      z.object({ field: z.string(), path: z.array(z.union([z.string(), z.int()])), message: z.string() }),
    ),
  })
  .meta({ id: 'problem' });

/** Undefined for a fault of the server's own. */
export function problemOf(error: unknown): z.output<typeof problem> | undefined {
  if (!(error instanceof EnsayoError)) return undefined;
  const status = error instanceof Refusal ? error.status : error instanceof ModelError ? 502 : 422;
  return describeProblem(status, error.code, error.message, faultsIn(error));
}

function faultsIn(error: EnsayoError): readonly Problem[] {
  if (error instanceof DefinitionError) return error.problems.slice(0, MOST_ERRORS);
  return error instanceof Refusal && error.path ? [{ path: error.path, message: error.message }] : [];
}

export const ownFault = (requestId: string): z.output<typeof problem> =>
  describeProblem(
    500,
    'internal',
    `The server failed. Try again, or give its operator this request id: ${requestId}.`,
    [],
  );

export function describeProblem(
  status: number,
  code: string,
  detail: string,
  faults: readonly Problem[],
): z.output<typeof problem> {
  const errors = faults.map(({ path, message }) => ({ field: describePath(path), path: [...path], message }));
  return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, code, detail, errors };
}
