import { v128 } from '../../wasm/instructions.ts';
import { lagOf, type Strip } from '../strip.ts';
import { ALL, type Circuit, NONE, not, type Signal } from './circuit.ts';
import { laneConstant } from './lanes.ts';
import type { NodeLayout } from './node-layout.ts';
import { sweep, type Window } from './sweep.ts';

/** `rows` are the children's rows, in the order of a node's. The other two are all ones or all zeros in a lane. */
export interface Children {
  readonly rows: readonly Signal[];
  readonly isViable: Signal;
  readonly hasFullLayer: Signal;
}

/**
 * Each pair of lanes comes in with the same node. The first open cell of layer 0 is made live in the even lane
 * and dead in the odd one, and the consequences are drawn. A node with no open cell has one child: itself.
 */
export function branch(
  circuit: Circuit,
  strip: Strip,
  layout: NodeLayout,
  rows: readonly Signal[],
): Children {
  const { lanes, liveAt, maybeAt, ahead } = layout;
  const window: Window = rows
    .slice(0, liveAt(ahead))
    .map((live, at) => ({ live, maybe: at < liveAt(0) ? live : rows[at - liveAt(0) + maybeAt(0)]! }));
  const isEmpty = (row: Signal): Signal =>
    circuit.gate('empty', [row], (cells) => lanes.eq(cells, v128.zero));
  const evenLanes = circuit.gate('even', [], () => laneConstant(lanes, (lane) => (lane % 2) - 1));

  const frontFirst = [...Array(strip.phases).keys()].sort((a, b) => lagOf(strip, a) - lagOf(strip, b));
  let isUndecided = ALL;
  let leftOpen = NONE;
  for (const at of frontFirst.map((phase) => liveAt(0) + phase)) {
    const { live, maybe } = window[at]!;
    const open = circuit.and(maybe, not(live));
    const chosen = circuit.and(open, circuit.gate('negate', [open], lanes.neg), isUndecided);
    window[at] = {
      live: circuit.or(live, circuit.and(chosen, evenLanes)),
      maybe: circuit.and(maybe, circuit.or(not(chosen), evenLanes)),
    };
    isUndecided = circuit.and(isUndecided, isEmpty(open));
    leftOpen = circuit.or(leftOpen, circuit.and(open, not(chosen)));
  }

  const conflict = sweep(circuit, strip, layout, window);
  return {
    rows: [
      ...window.map(({ live }) => live),
      ...window.slice(liveAt(0)).map(({ maybe }) => maybe),
      ...rows.slice(maybeAt(ahead)),
    ],
    isViable: circuit.and(isEmpty(conflict), not(circuit.and(isUndecided, evenLanes))),
    hasFullLayer: isEmpty(leftOpen),
  };
}
