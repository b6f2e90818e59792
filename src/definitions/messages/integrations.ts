/** API tools, the gateway and outside agents. */
import { defineMessages } from './template.ts';

export const integrations = defineMessages({});
