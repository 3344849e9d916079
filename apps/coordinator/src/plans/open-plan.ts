import type { Ledger, Search } from '@knightlife/ledger';
import { isFrontSpec } from '@knightlife/protocol';
import type { PatternEntries } from '../pattern-entries.ts';
import { FrontPlan } from './front-plan.ts';
import type { Plan } from './plan.ts';
import { SeedPlan } from './seed-plan.ts';

export function openPlan(ledger: Ledger, entries: PatternEntries, { key, spec }: Search): Plan {
  if (isFrontSpec(spec)) return new FrontPlan(ledger, entries, key, spec);
  return new SeedPlan(ledger, entries, key, spec);
}
