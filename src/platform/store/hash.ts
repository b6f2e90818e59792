import { createHash } from 'node:crypto';
import { writeJson } from '../../definitions/json.ts';

export const sha256Of = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex');

export const hashOf = (value: unknown): string => sha256Of(writeJson(value));
