import { defineMessages } from './template.ts';

export const checks = defineMessages({});
