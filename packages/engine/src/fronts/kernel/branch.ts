import { v128 } from '../../wasm/instructions.ts';
import type { Strip } from '../strip.ts';
import { type Circuit, not, type Signal } from './circuit.ts';
import type { Row } from './deduce.ts';
import type { NodeLayout } from './node-layout.ts';
import { sweep, type Window } from './sweep.ts';

/** What becomes of the node in each lane. A condition is all ones or all zeros in a lane. */
export interface Outcome {
  /** The node's rows after the sweep; if it splits, those of the child in which the chosen cell is dead. */
  readonly rows: readonly Signal[];
  readonly rowsIfLive: readonly Signal[];
  readonly isViable: Signal;
  /** Layer 0 is decided, and has been checked. */
  readonly hasFullLayer: Signal;
  readonly splits: Signal;
}

/**
 * Sweeps each node once. If that decided nothing more in the rows to choose from, the node splits on their first
 * open cell. Either way they have fewer open cells than before, unless they had none.
 */
export function branch(circuit: Circuit, strip: Strip, layout: NodeLayout, rows: readonly Signal[]): Outcome {
  const { lanes, liveAt, maybeAt, ahead } = layout;
  const areEqual = (a: Signal, b: Signal): Signal => circuit.gate('equal', [a, b], lanes.eq);
  const isEmpty = (row: Signal): Signal =>
    circuit.gate('empty', [row], (cells) => lanes.eq(cells, v128.zero));
  const openIn = ({ live, maybe }: Row): Signal => circuit.and(maybe, not(live));
  const before: Window = rows
    .slice(0, liveAt(ahead))
    .map((live, at) => ({ live, maybe: at < liveAt(0) ? live : rows[at - liveAt(0) + maybeAt(0)]! }));
  const after = [...before];
  const conflict = sweep(circuit, strip, layout, after);

  const choices = strip.choices.map((row) => liveAt(0) + row);
  const isSettled = circuit.and(...choices.map((at) => areEqual(openIn(before[at]!), openIn(after[at]!))));
  const [ifDead, ifLive] = [[...after], [...after]];
  let isChoosing = isSettled;
  for (const at of choices) {
    const { live, maybe } = after[at]!;
    const open = openIn(after[at]!);
    const chosen = circuit.and(open, circuit.gate('negate', [open], lanes.neg), isChoosing);
    ifLive[at] = { live: circuit.or(live, chosen), maybe };
    ifDead[at] = { live, maybe: circuit.and(maybe, not(chosen)) };
    isChoosing = circuit.and(isChoosing, isEmpty(open));
  }

  const rowsOf = (child: Window): Signal[] => [
    ...child.map(({ live }) => live),
    ...child.slice(liveAt(0)).map(({ maybe }) => maybe),
    ...rows.slice(maybeAt(ahead)),
  ];
  return {
    rows: rowsOf(ifDead),
    rowsIfLive: rowsOf(ifLive),
    isViable: isEmpty(conflict),
    hasFullLayer: isChoosing,
    splits: circuit.and(isSettled, not(isChoosing)),
  };
}
