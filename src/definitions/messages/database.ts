/** Database tools, their connections and their sandboxes. */
import { defineMessages } from './template.ts';

export const database = defineMessages({});
