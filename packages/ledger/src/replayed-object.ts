import type { LifeObject } from '@knightlife/core';

/** An object that the reference stepper has replayed: nothing else enters the catalogue. */
export interface ReplayedObject extends LifeObject {
  /** 1 if some cell has the whole period, so that the object stands for that period; else 0. */
  fullPeriod: number;
}

export type Facts = Omit<ReplayedObject, 'code'>;

export function areAlike(a: Facts, b: Facts): boolean {
  return (
    a.kind === b.kind &&
    a.period === b.period &&
    a.population === b.population &&
    a.dx === b.dx &&
    a.dy === b.dy &&
    a.fullPeriod === b.fullPeriod
  );
}
