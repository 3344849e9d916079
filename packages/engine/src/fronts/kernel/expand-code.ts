import type { Body, Variable } from '../../wasm/body.ts';
import { type I32, i32, type Operand, v128 } from '../../wasm/instructions.ts';
import type { Strip } from '../strip.ts';
import { branch } from './branch.ts';
import { Circuit, not, type Signal } from './circuit.ts';
import { interleave, type Lanes } from './lanes.ts';
import type { NodeLayout } from './node-layout.ts';

/** Addresses in the kernel's memory. */
export interface StackMap {
  /** Two words: the end of the stack, and the end of the nodes whose layer 0 is full. */
  readonly ends: number;
  /** Where a child in conflict is written, so that no jump depends on it. */
  readonly discard: number;
  readonly shelf: number;
  readonly full: number;
  /** Below this lie nodes in conflict, which fill the lanes when the stack is short. */
  readonly stack: number;
  readonly stackLimit: number;
}

/** The kernel hands over its full layers once it has this many. */
export const FULL_LAYER_BATCH = 8;

/** Turns vectors that each hold some rows of one node into vectors that each hold one row of all, and back. */
function transpose(circuit: Circuit, lanes: Lanes, vectors: readonly Signal[]): readonly Signal[] {
  let current = vectors;
  for (let size = 1; size < lanes.count; size *= 2) {
    current = current.map((_, at, before) => {
      const pair = [before[at >> 1]!, before[(at >> 1) + lanes.count / 2]!];
      return circuit.gate(`interleave ${at % 2}`, pair, (a, b) => interleave(lanes, a, b, at % 2));
    });
  }
  return current;
}

/** Reads the nodes that lie from `first` on, one into each lane. */
function readNodes(circuit: Circuit, { lanes, bytes }: NodeLayout, first: I32): Signal[] {
  const rows: Signal[] = [];
  for (let offset = 0; offset < bytes; offset += 16) {
    const addresses = Array.from({ length: lanes.count }, (_, lane) => lane * bytes + offset);
    const vectors = addresses.map((at) => circuit.gate(`load ${at}`, [], () => v128.load(first, at)));
    rows.push(...circuit.shelve(transpose(circuit, lanes, vectors)));
  }
  return rows;
}

/** Writes each lane of some rows to its own target. Children are written side by side, to share their equal rows. */
function writeNodes(
  body: Body,
  circuit: Circuit,
  { lanes, bytes }: NodeLayout,
  children: readonly { rows: readonly Signal[]; targets: readonly I32[] }[],
): void {
  for (let offset = 0, row = 0; offset < bytes; offset += 16, row += lanes.count) {
    for (const { rows, targets } of children) {
      const vectors = transpose(circuit, lanes, rows.slice(row, row + lanes.count));
      vectors.forEach((vector, lane) => body.do(v128.store(targets[lane]!, offset, circuit.value(vector))));
    }
  }
}

/**
 * `expand(budget)` replaces the top nodes of the stack by their children, again and again, and returns how many
 * it replaced; both are counted in bytes. It stops for the budget, a batch of full layers, or a stack too short to
 * fill its lanes.
 */
export function writeExpand(body: Body, strip: Strip, layout: NodeLayout, map: StackMap): void {
  const { lanes, bytes } = layout;
  const batchBytes = lanes.count * bytes;
  const [budget] = body.parameters('i32');
  const top = body.local(i32.load(map.ends));
  const fullEnd = body.local(map.full);
  const spent = body.local(0);
  const goesOn = body.local(1);

  /** Makes room for a node at `end` if the lane is in the mask, and otherwise gives `fallback`. */
  const claim = (end: Variable<'i32'>, mask: I32, lane: number, fallback: Operand<'i32'>): I32 => {
    const isIn = i32.and(mask, 1 << lane);
    const target = body.local(i32.select(isIn, end, fallback));
    body.set(end, i32.select(isIn, i32.add(end, bytes), end));
    return target;
  };

  body.while(goesOn, () => {
    const circuit = new Circuit(body, map.shelf);
    const parents = body.local(i32.sub(top, batchBytes));
    const rest = body.local(i32.select(i32.lt(parents, map.stack), map.stack, parents));
    body.increase(spent, i32.sub(top, rest));
    body.set(top, rest);

    const outcome = branch(circuit, strip, layout, readNodes(circuit, layout, parents));
    const maskOf = (condition: Signal): I32 =>
      body.local(lanes.bitmask(circuit.value(circuit.and(outcome.isViable, condition))));
    const splitting = maskOf(outcome.splits);
    const [staying, leaving] = [maskOf(not(outcome.hasFullLayer)), maskOf(outcome.hasFullLayer)];
    // The dead child goes on top, so that sparse patterns are met first.
    const live = { rows: outcome.rowsIfLive, targets: [] as I32[] };
    const dead = { rows: outcome.rows, targets: [] as I32[] };
    for (let lane = 0; lane < lanes.count; lane++) {
      live.targets.push(claim(top, splitting, lane, map.discard));
      dead.targets.push(claim(top, staying, lane, claim(fullEnd, leaving, lane, map.discard)));
    }
    writeNodes(body, circuit, layout, [live, dead]);

    const hasRoom = i32.and(
      i32.lt(top, map.stackLimit),
      i32.lt(fullEnd, map.full + FULL_LAYER_BATCH * bytes),
    );
    body.set(goesOn, i32.and(i32.lt(spent, budget), i32.le(map.stack + batchBytes, top), hasRoom));
  });
  body.do(i32.store(map.ends, 0, top), i32.store(map.ends, 4, fullEnd));
  body.return(spent);
}
