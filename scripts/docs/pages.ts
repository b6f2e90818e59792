import { commandsPage } from './commands.ts';
import { settingsPage } from './settings.ts';

/** The pages of the manual that are written from the code, by their path in the repository. */
export const GENERATED_PAGES = {
  'docs/reference/commands.md': commandsPage,
  'docs/reference/settings.md': settingsPage,
};
