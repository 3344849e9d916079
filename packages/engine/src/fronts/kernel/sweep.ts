import { NEIGHBOURS, reachOf } from '@knightlife/core';
import type { Strip } from '../strip.ts';
import { type Circuit, NONE, not, type Signal } from './circuit.ts';
import { deduce, type Forced, type Row } from './deduce.ts';
import type { NodeLayout } from './node-layout.ts';
import { rowMoves } from './row-moves.ts';

/** The rows of a node, at `liveAt(layer) + phase`. */
export type Window = Row[];

/**
 * Applies each equation in the window once, narrowing its rows in place, and returns the cells in conflict. That
 * need not reach a fixed point: what it misses, the sweep after the next decision finds. But if layer 0 was
 * decided before the sweep, then every equation that ends in layer 0 has been checked exactly.
 */
export function sweep(circuit: Circuit, strip: Strip, layout: NodeLayout, window: Window): Signal {
  const { rule, phases, leads } = strip;
  const { beside, wrap, unwrap } = rowMoves(circuit, strip, layout);
  const offsets = NEIGHBOURS[rule.neighbourhood];
  const reach = reachOf(rule);
  let conflict = NONE;

  const force = (at: number, { live, dead }: Forced): void => {
    if (at < layout.liveAt(0)) return;
    const row = window[at]!;
    window[at] = {
      live: circuit.or(row.live, circuit.and(row.maybe, live)),
      maybe: circuit.and(row.maybe, circuit.or(row.live, not(dead))),
    };
  };

  const apply = (layer: number, phase: number): void => {
    const at = layout.liveAt(layer) + phase;
    const wraps = phase === phases - 1;
    const nextAt = layout.liveAt(layer + leads[phase + 1]! - leads[phase]!) + (wraps ? 0 : phase + 1);
    const next = window[nextAt]!;
    const found = deduce(circuit, rule, {
      cell: window[at]!,
      next: wraps ? { live: wrap(next.live), maybe: wrap(next.maybe) } : next,
      neighbours: offsets.map(([dx, dy]) => {
        const { live, maybe } = window[at + dy * phases]!;
        return { live: beside(live, dx), maybe: beside(maybe, dx) };
      }),
    });
    conflict = circuit.or(conflict, found.conflict);
    force(at, found.cell);
    force(nextAt, wraps ? { live: unwrap(found.next.live), dead: unwrap(found.next.dead) } : found.next);
    for (let dy = -reach; dy <= reach; dy++) {
      const spread = (cells: Signal): Signal =>
        circuit.or(...offsets.filter((offset) => offset[1] === dy).map(([dx]) => beside(cells, -dx)));
      force(at + dy * phases, { live: spread(found.neighbours.live), dead: spread(found.neighbours.dead) });
    }
  };

  for (let layer = -reach; layer < layout.ahead - reach; layer++) {
    for (let phase = phases - 1; phase >= 0; phase--) apply(layer, phase);
  }
  const contradictions = window.map(({ live, maybe }) => circuit.and(live, not(maybe)));
  return circuit.or(conflict, ...contradictions);
}
