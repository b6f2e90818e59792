import * as z from 'zod';
import { failsWith, settings } from './parse.ts';
import { reason } from './reason.ts';
import { secret } from './values.ts';

export const notify = settings({
  webhook: secret.min(1).optional().describe('An address that is sent JSON. It is kept as a secret.'),
  email: z
    .array(z.email(failsWith(reason('definitions.mailAddress'))))
    .min(1)
    .max(100)
    .optional(),
  drop: z
    .number()
    .min(0)
    .lt(1)
    .default(0)
    .describe('A fall in the pass rate is reported only if it is larger than this, such as 0.05.'),
  language: z.enum(['en', 'es']).optional().describe('The language of the notices. By default, "en".'),
});

export type Notify = z.output<typeof notify>;
