import { sharedValue } from '../ui/shared-value.ts';

export type Theme = 'system' | 'light' | 'dark';

const KEY = 'ensayo.theme';

export const theme = sharedValue((localStorage.getItem(KEY) ?? 'system') as Theme);

export function applyTheme(chosen: Theme): void {
  localStorage.setItem(KEY, chosen);
  document.documentElement.dataset.theme = chosen;
  theme.set(chosen);
}
