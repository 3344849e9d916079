import { NEIGHBOURS, reachOf } from '@knightlife/core';
import type { Strip } from '../strip.ts';
import { type Circuit, NONE, not, type Signal } from './circuit.ts';
import { deduce, type Forced, type Row } from './deduce.ts';
import type { NodeLayout } from './node-layout.ts';
import { rowMoves } from './row-moves.ts';

/** The rows of a node, at `liveAt(layer) + phase`. */
export type Window = Row[];

/**
 * Applies each equation in the window once, narrowing its rows in place, and returns the cells in conflict. One
 * sweep need not draw every consequence. But if layer 0 was decided before it, then every equation that ends in
 * layer 0 has been checked exactly.
 */
export function sweep(circuit: Circuit, strip: Strip, layout: NodeLayout, window: Window): Signal {
  const { rule, phases, leads } = strip;
  const { beside, wrap, unwrap } = rowMoves(circuit, strip, layout);
  const offsets = NEIGHBOURS[rule.neighbourhood];
  const reach = reachOf(rule);
  const isOpen = (at: number): boolean => at >= layout.liveAt(0);
  const moved = (row: Row, move: (cells: Signal) => Signal): Row => ({
    live: move(row.live),
    maybe: move(row.maybe),
  });
  const ordered = (a: Row, b: Row): [Row, Row] => [
    { live: circuit.or(a.live, b.live), maybe: circuit.or(a.maybe, b.maybe) },
    { live: circuit.and(a.live, b.live), maybe: circuit.and(a.maybe, b.maybe) },
  ];

  /** Neighbours above and below are ordered before they are moved, so that both sides share the work. */
  const neighboursOf = (at: number): [Row, Row][] =>
    offsets
      .filter(([dx, dy]) => dy > 0 || (dy === 0 && dx > 0))
      .map(([dx, dy]) => {
        const aside = (row: Row, by: number): Row => moved(row, (cells) => beside(cells, by));
        if (dy === 0) return ordered(aside(window[at]!, -dx), aside(window[at]!, dx));
        const [more, fewer] = ordered(window[at - dy * phases]!, window[at + dy * phases]!);
        return [aside(more, dx), aside(fewer, dx)];
      });

  /** Forcing a cell that is known to be otherwise leaves it live and yet not maybe: a conflict. */
  const force = (at: number, { live, dead }: Forced): void => {
    const row = window[at]!;
    if (isOpen(at))
      window[at] = { live: circuit.or(row.live, live), maybe: circuit.and(row.maybe, not(dead)) };
  };

  let conflict = NONE;
  const apply = (layer: number, phase: number): void => {
    const before = [...window];
    const at = layout.liveAt(layer) + phase;
    const wraps = phase === phases - 1;
    const nextAt = layout.liveAt(layer + leads[phase + 1]! - leads[phase]!) + (wraps ? 0 : phase + 1);
    const next = wraps ? moved(window[nextAt]!, wrap) : window[nextAt]!;
    const found = deduce(circuit, rule, { cell: window[at]!, neighbours: neighboursOf(at), next });

    for (let dy = -reach; dy <= reach; dy++) {
      const { live, maybe } = window[at + dy * phases]!;
      const spread = (cells: Signal): Signal =>
        circuit.or(...offsets.filter((offset) => offset[1] === dy).map(([dx]) => beside(cells, -dx)));
      force(at + dy * phases, {
        live: circuit.and(spread(found.neighbours.live), maybe),
        dead: circuit.and(spread(found.neighbours.dead), not(live)),
      });
    }
    force(at, found.cell);
    force(nextAt, wraps ? { live: unwrap(found.next.live), dead: unwrap(found.next.dead) } : found.next);
    // In an open row, the forcing of the cell itself shows any conflict.
    if (!isOpen(at)) conflict = circuit.or(conflict, found.conflict);

    const changed = [...window.keys()].filter((row) => window[row] !== before[row]);
    const shelved = circuit.shelve([
      conflict,
      ...changed.flatMap((row) => [window[row]!.live, window[row]!.maybe]),
    ]);
    conflict = shelved.shift()!;
    for (const row of changed) window[row] = { live: shelved.shift()!, maybe: shelved.shift()! };
  };

  for (let layer = -reach; layer < layout.ahead - reach; layer++) {
    for (let phase = 0; phase < phases; phase++) apply(layer, phase);
  }
  return circuit.or(conflict, ...window.map(({ live, maybe }) => circuit.and(live, not(maybe))));
}
