/** The built-in tools. */
import { defineMessages } from './template.ts';

export const builtins = defineMessages({});
