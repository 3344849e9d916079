import type { Search } from '@knightlife/ledger';
import { isFrontSpec } from '@knightlife/protocol';
import { FrontPlan } from './front-plan.ts';
import type { Plan, PlanContext } from './plan.ts';
import { SeedPlan } from './seed-plan.ts';

export function openPlan(context: PlanContext, { key, spec }: Search): Plan {
  if (isFrontSpec(spec)) return new FrontPlan(context, key, spec);
  return new SeedPlan(context, key, spec);
}
