import type { Strip } from '../strip.ts';
import { type Circuit, NONE, type Signal } from './circuit.ts';
import { columnMask, reverseBits } from './lanes.ts';
import type { NodeLayout } from './node-layout.ts';

/** Everything that moves cells along a row. The strip's symmetry and sideways motion are all in here. */
export interface RowMoves {
  /** Bit x of the result is the cell in column x + dx. */
  readonly beside: (row: Signal, dx: number) => Signal;
  /** A row of phase 0, as the generation after the last phase. */
  readonly wrap: (row: Signal) => Signal;
  readonly unwrap: (row: Signal) => Signal;
}

export function rowMoves(circuit: Circuit, strip: Strip, { lanes, margin }: NodeLayout): RowMoves {
  const shift = (row: Signal, dx: number): Signal => {
    if (dx === 0) return row;
    if (Math.abs(dx) >= lanes.bits) return NONE;
    return circuit.gate(`shift ${dx}`, [row], (rows) =>
      dx > 0 ? lanes.shr(rows, dx) : lanes.shl(rows, -dx),
    );
  };
  const column = (x: number): Signal => circuit.gate(`column ${x}`, [], () => columnMask(lanes, x));

  /** Column -1 is column 0 again if the width is even, and column 1 if it is odd. */
  const besideMirror = (row: Signal, dx: number): Signal => {
    const reflected = Array.from({ length: Math.max(0, -dx) }, (_, x) => {
      const source = (strip.width % 2) - 1 - (x + dx);
      return circuit.and(shift(row, source - x), column(x));
    });
    return circuit.or(shift(row, dx), ...reflected);
  };
  const flip = (row: Signal): Signal => {
    const reversed = circuit.gate('reverse', [row], (rows) => reverseBits(lanes, rows));
    return shift(reversed, lanes.bits - strip.columns - 2 * margin);
  };

  if (strip.symmetry === 'glide') return { beside: shift, wrap: flip, unwrap: flip };
  return {
    beside: strip.symmetry === 'mirror' ? besideMirror : shift,
    wrap: (row) => shift(row, strip.velocity.sideways),
    unwrap: (row) => shift(row, -strip.velocity.sideways),
  };
}
