import { HIGHEST_LIMITS, InputError, type Limits } from '@knightlife/core';
import type { Search } from '@knightlife/ledger';
import {
  FRONT_LIMITS,
  type Handlers,
  isFrontSpec,
  launchRequest,
  MOST_LISTED_SEEDS,
  validate,
} from '@knightlife/protocol';
import type { Coordinator } from '../coordinator.ts';
import { launch } from './launch.ts';
import { numberPage } from './number-page.ts';
import { statusOf } from './status.ts';

const RAISE = 4;

/** The spec of a search of just what this one left open. The search itself, and so its residue, is untouched. */
function retrySpec(
  { ledger, entries }: Coordinator,
  { key, id, spec }: Search,
  asked: Partial<Limits> & { maxLength?: number },
): object {
  if (isFrontSpec(spec)) {
    if (!spec.maxLength) throw new InputError(`search ${id} has no length limit to raise; resume it instead`);
    return {
      ...spec,
      maxLength: asked.maxLength ?? Math.min(RAISE * spec.maxLength, FRONT_LIMITS.maxLength),
    };
  }
  const holdouts = ledger.holdouts.list(key, MOST_LISTED_SEEDS + 1);
  if (holdouts.length === 0) throw new InputError(`search ${id} has no holdouts`);
  if (holdouts.length > MOST_LISTED_SEEDS) {
    throw new InputError(
      `search ${id} has over ${MOST_LISTED_SEEDS} holdouts; launch it again with higher limits`,
    );
  }
  const isAsked = asked.maxGenerations !== undefined || asked.maxPopulation !== undefined;
  const raised = (limit: keyof Limits): number =>
    asked[limit] ?? Math.min(spec[limit] * (isAsked ? 1 : RAISE), HIGHEST_LIMITS[limit]);
  return {
    kind: 'file',
    rule: spec.rule,
    maxGenerations: raised('maxGenerations'),
    maxPopulation: raised('maxPopulation'),
    seeds: holdouts.map(({ rank }) => entries.seedRle(key, rank)),
  };
}

export function holdoutHandlers(coordinator: Coordinator): Pick<Handlers, 'holdouts' | 'retryHoldouts'> {
  const { ledger, entries } = coordinator;
  return {
    holdouts({ id, ...query }) {
      const { key } = ledger.searches.find(id);
      return numberPage(
        query,
        (limit, after) => ledger.holdouts.list(key, limit, after),
        ({ rank }) => rank,
        ({ rank, reason, growth }) => ({
          rank,
          reason,
          growth: growth ?? null,
          rle: entries.seedRle(key, rank),
        }),
      );
    },
    retryHoldouts({ id, ...asked }) {
      const search = ledger.searches.find(id);
      const request = { spec: retrySpec(coordinator, search, asked), name: `holdouts of ${search.id}` };
      return statusOf(coordinator, launch(coordinator, validate(launchRequest, request)));
    },
  };
}
