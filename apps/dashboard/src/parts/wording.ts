import { formatVelocity, type Motion, natureOf, velocityOfMotion } from '@knightlife/core';

const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export const KIND_NAMES = { 'still-life': 'Still life', oscillator: 'Oscillator', glider: 'Glider' } as const;

export function moment(time: string): string {
  return MOMENT.format(new Date(time));
}

export function velocityText(motion: Motion): string {
  return formatVelocity(velocityOfMotion(motion));
}

/** "Still life", "Period 5 oscillator" or "(2,1)c/3 glider". */
export function objectName(motion: Motion): string {
  return natureOf(motion).replace(/^./, (first) => first.toUpperCase());
}
