import type { Check, Work } from '@knightlife/protocol';

/** One of a manifest's units, ready to be computed again. */
export interface Rerun {
  label: string;
  /** Set if an earlier version of the engine did the unit, and this one would rightly give another result. */
  otherEngine?: number;
  work(): Work;
  matches(output: unknown): boolean;
}

/** What one of a manifest's units claims, in parts that can be checked side by side. */
export interface UnitClaim {
  /** Its place in the manifest. */
  unit: number;
  label: string;
  parts(): object[];
  /** Whether `faultIn` can judge some of the parts without the others. */
  isDivisible?: boolean;
  /** Given what the checker made of each part: what is wrong with the unit, if anything. */
  faultIn(outputs: unknown[]): string | null;
}

/** `holds` says what was established, for when there is no `fault`. */
export function check(name: string, holds: string, fault: string | null): Check {
  return { name, passed: fault === null, detail: fault ?? holds };
}
