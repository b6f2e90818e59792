import { defineMessages } from './template.ts';

export const projects = defineMessages({});
