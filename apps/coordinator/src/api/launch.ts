import { atOrigin, InputError, normaliseSpace, parseRule, readRle, writeRle } from '@knightlife/core';
import type { Search } from '@knightlife/ledger';
import {
  DEFAULT_AUDIT_PERCENT,
  FieldError,
  isFrontSpec,
  type LaunchRequest,
  type RequestedSpec,
  type Spec,
} from '@knightlife/protocol';
import type { Coordinator } from '../coordinator.ts';
import { searchIdOf, seedListDigest } from '../digest.ts';
import { ranksOf } from '../seed-ranks.ts';

/** Equal questions get equal specs, and so one id. A space past a limit is refused here. */
export function normalise(requested: RequestedSpec): { spec: Spec; seeds?: string[] } {
  if (requested.kind !== 'file') {
    if (isFrontSpec(requested)) return { spec: requested };
    const spec = { ...requested, ...normaliseSpace(requested) };
    ranksOf(spec);
    return { spec };
  }
  const { seeds: texts, ...rest } = requested;
  const rule = parseRule(rest.rule);
  const seeds = texts.map((text, index) => {
    try {
      return writeRle(atOrigin(readRle(text)), rule);
    } catch (error) {
      throw error instanceof InputError ? new FieldError(`spec.seeds.${index}`, error.message) : error;
    }
  });
  return { spec: { ...rest, count: seeds.length, digest: seedListDigest(seeds) }, seeds };
}

/** Sets going whatever is not done, failed units included. */
export function resume(coordinator: Coordinator, { key, state }: Search, maxSeconds?: number): void {
  if (state === 'done') return;
  const { ledger, schedule } = coordinator;
  ledger.transaction(() => {
    for (const id of ledger.units.ids(key, 'failed')) ledger.units.reopen(id);
    schedule.start(key, maxSeconds === undefined ? null : Math.round(Date.now() + 1000 * maxSeconds));
  });
  // Wakes the coordinator as the time runs out, rather than at its next tick.
  if (maxSeconds !== undefined && maxSeconds < 60)
    setTimeout(() => coordinator.wake(), 1000 * maxSeconds + 1).unref();
  coordinator.wake();
}

/** Launching a search that the ledger has resumes it, or just finds it done. Gives its key. */
export function launch(coordinator: Coordinator, request: LaunchRequest): number {
  const { searches } = coordinator.ledger;
  const { spec, seeds } = normalise(request.spec);
  const id = searchIdOf(spec);
  return coordinator.ledger.transaction(() => {
    const earlier = searches.byId(id);
    const kept = request.fresh ? undefined : earlier;
    if (earlier && !kept) {
      coordinator.schedule.abandon(earlier.key, 'cancelled');
      searches.remove(earlier.key);
    }
    const settings = {
      name: request.name ?? earlier?.name ?? null,
      auditPercent: request.audit ?? kept?.auditPercent ?? DEFAULT_AUDIT_PERCENT,
      unitSize: request.unitSize ?? kept?.unitSize ?? null,
    };
    const search = kept ?? searches.add(id, spec, settings);
    if (kept)
      searches.configure(kept.key, kept.state === 'done' ? { ...kept, name: settings.name } : settings);
    else if (seeds) searches.listSeeds(search.key, seeds);
    resume(coordinator, search, request.maxSeconds);
    return search.key;
  });
}
