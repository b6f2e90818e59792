/** OpenAPI documents, and the actions that are made of them. */
import { defineMessages } from './template.ts';

export const openapi = defineMessages({});
