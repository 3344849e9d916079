import { createPreference } from '../parts/preference.ts';
import { createStore } from '../parts/store.ts';

type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (systemIsDark.matches ? 'dark' : 'light');
const chosen = createPreference('theme');

/** Canvases watch it, since a style sheet cannot repaint them. */
export const theme = createStore(systemTheme());

function applyTheme(): void {
  const choice = chosen.get();
  const next = choice === 'light' || choice === 'dark' ? choice : systemTheme();
  document.documentElement.style.colorScheme = next;
  theme.set(next);
}

applyTheme();
systemIsDark.addEventListener('change', applyTheme);

/** Coming back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const next = theme.get() === 'dark' ? 'light' : 'dark';
  chosen.set(next === systemTheme() ? '' : next);
  applyTheme();
}

/** One of the style sheet's colours, as it is in the present theme. */
export function themeColour(name: string): string {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

export function prefersStillness(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
