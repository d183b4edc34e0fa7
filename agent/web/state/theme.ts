import { signal } from '@preact/signals';
import { stored } from '../client/storage.js';

type Theme = 'light' | 'dark';

const chosen = stored<Theme | null>('theme', null);
const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const current = (): Theme => chosen.read() ?? (prefersDark.matches ? 'dark' : 'light');

/** The system's theme, until the person picks one. */
export const theme = signal(current());
prefersDark.addEventListener('change', () => (theme.value = current()));
theme.subscribe((name) => (document.documentElement.dataset.theme = name));

export function toggleTheme(): void {
  theme.value = theme.value === 'dark' ? 'light' : 'dark';
  chosen.write(theme.value);
}
