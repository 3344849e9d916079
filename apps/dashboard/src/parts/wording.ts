import { formatVelocity, type Motion, parseRule, ruleName } from '@knightlife/core';

const WHOLE = new Intl.NumberFormat('en-US');
const SHORT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

// biome-ignore format: one list
const SPANS = [['years', 31_557_600], ['d', 86_400], ['h', 3600], ['min', 60], ['s', 1]] as const;

export const KIND_NAMES = { 'still-life': 'Still life', oscillator: 'Oscillator', glider: 'Glider' } as const;

export function number(value: number): string {
  return WHOLE.format(value);
}

/** Three figures, such as 12.3M. */
export function shortNumber(value: number): string {
  return SHORT.format(value);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${number(count)} ${count === 1 ? noun : plural}`;
}

/** Never rounds a part to all or to nothing. */
export function percent(fraction: number): string {
  if (fraction > 0 && fraction < 0.001) return '<0.1%';
  const tenths = Math.round(fraction * 1000);
  return `${(fraction < 1 ? Math.min(tenths, 999) : tenths) / 10}%`;
}

/** The two largest units, such as "3 h 20 min". */
export function duration(seconds: number): string {
  const index = SPANS.findIndex(([, length]) => seconds >= length);
  if (index < 0) return 'under 1 s';
  const [name, length] = SPANS[index]!;
  const count = Math.floor(seconds / length);
  if (index === 0) return counted(count, 'year');
  const [minorName, minorLength] = SPANS[index + 1] ?? ['', Infinity];
  const minor = Math.floor((seconds % length) / minorLength);
  return minor > 0 ? `${count} ${name} ${minor} ${minorName}` : `${count} ${name}`;
}

export function ago(time: string | Date): string {
  const seconds = (Date.now() - new Date(time).getTime()) / 1000;
  return seconds < 2 ? 'just now' : `${duration(seconds < 60 ? seconds : seconds - (seconds % 60))} ago`;
}

export function moment(time: string): string {
  return MOMENT.format(new Date(time));
}

export function nameOfRule(rule: string): string {
  return ruleName(parseRule(rule));
}

export function velocityText({ dx, dy, period }: Motion): string {
  const [across, down] = [Math.abs(dx), Math.abs(dy)];
  return formatVelocity({ forward: Math.max(across, down), sideways: Math.min(across, down), period });
}

/** "Still life", "Period 5 oscillator" or "(2,1)c/3 glider". */
export function objectName(motion: Motion): string {
  if (motion.dx !== 0 || motion.dy !== 0) return `${velocityText(motion)} glider`;
  return motion.period === 1 ? 'Still life' : `Period ${motion.period} oscillator`;
}
