import { type Search, unlessDamaged } from '@knightlife/ledger';
import type { AnySpec } from '@knightlife/protocol';
import { descriptionOf, familyNameOf, KINDS } from './describe.ts';
import * as families from './families.ts';
import type { Family, Normalised } from './family.ts';
import type { Plan, PlanContext } from './plan.ts';
import { storedSpec } from './stored-spec.ts';

export * from './check.ts';
export * from './code-table.ts';
export * from './cost.ts';
export * from './digest.ts';
export type * from './family.ts';
export * from './in-turns.ts';
export type * from './plan.ts';
export * from './search-command.ts';
export * from './unit-time.ts';

export const FAMILIES: Readonly<Record<string, Family>> = families;

export function familyOf(spec: Pick<AnySpec, 'kind'>): Family {
  return FAMILIES[familyNameOf(spec)]!;
}

export async function normalise(requested: AnySpec, isRetry: boolean = false): Promise<Normalised> {
  return familyOf(requested).normalise?.(requested, isRetry) ?? { spec: requested };
}

/** Throws a `DamagedSearchError` at a spec that cannot be read. */
export function specOf(search: Search): AnySpec {
  const isKnown = Object.hasOwn(KINDS, search.spec.kind);
  return storedSpec(search, isKnown ? descriptionOf(search.spec).schemas.spec : undefined);
}

export function hasSoundSpec(search: Search): boolean {
  return unlessDamaged(() => specOf(search)) !== null;
}

export function openPlan(context: PlanContext, search: Search): Plan {
  const spec = specOf(search);
  return familyOf(spec).plan(context, search.key, spec);
}
