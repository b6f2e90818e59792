import { createHash } from 'node:crypto';
import { writeJson } from '../../definitions/json.ts';

export const hashOf = (value: unknown): string => createHash('sha256').update(writeJson(value)).digest('hex');
