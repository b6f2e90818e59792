/** Reading what a server sent, in which any field may be missing or of another type. */
import { isObject, type Json, type JsonObject } from '../../definitions/json.ts';

export const fields = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const textOf = (value: Json | undefined): string => (typeof value === 'string' ? value : '');
