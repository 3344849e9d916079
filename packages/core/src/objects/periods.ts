export function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : greatestCommonDivisor(b, a % b);
}

/** The least common multiple of the periods; Infinity once it is too large to hold exactly. */
export function commonPeriod(periodic: readonly { readonly period: number }[]): number {
  let common = 1;
  for (const { period } of periodic) {
    common *= period / greatestCommonDivisor(common, period);
    if (!Number.isSafeInteger(common)) return Infinity;
  }
  return common;
}

/** In rising order, from 1 to the period itself. */
export function divisorsOf(period: number): number[] {
  return Array.from({ length: period }, (_, index) => index + 1).filter((divisor) => period % divisor === 0);
}
