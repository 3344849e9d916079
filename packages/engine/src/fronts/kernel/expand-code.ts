import type { Body } from '../../wasm/body.ts';
import { type I32, i32, v128 } from '../../wasm/instructions.ts';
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

/**
 * `expand(budget)` replaces the top nodes of the stack by their children, again and again, and returns how many
 * it replaced. It stops for the budget, a batch of full layers, or a stack too short to fill its lanes.
 */
export function writeExpand(body: Body, strip: Strip, layout: NodeLayout, map: StackMap): void {
  const { lanes, bytes } = layout;
  const batchBytes = (lanes.count / 2) * bytes;
  const eachLane = [...Array(lanes.count).keys()];
  const offsets = Array.from({ length: bytes / 16 }, (_, vector) => 16 * vector);
  const [budget] = body.parameters('i32');
  const top = body.local(i32.load(map.ends));
  const fullEnd = body.local(map.full);
  const nodes = body.local(0);
  const goesOn = body.local(1);

  body.while(goesOn, () => {
    const circuit = new Circuit(body);
    const parents = body.local(i32.sub(top, batchBytes));
    for (let taken = 0; taken < lanes.count / 2; taken++) {
      const isReal = body.local(i32.lt(map.stack, top));
      body.increase(nodes, isReal);
      body.set(top, i32.sub(top, i32.mul(isReal, bytes)));
    }
    const rows = offsets.flatMap((offset) => {
      const vectors = eachLane.map((lane) => {
        const at = (lane >> 1) * bytes + offset;
        return circuit.gate(`load ${at}`, [], () => v128.load(parents, at));
      });
      // Read now, since the children are written over their parents.
      for (const vector of vectors) circuit.value(vector);
      return transpose(circuit, lanes, vectors);
    });

    const children = branch(circuit, strip, layout, rows);
    const maskOf = (isFull: Signal): I32 =>
      body.local(lanes.bitmask(circuit.value(circuit.and(children.isViable, isFull))));
    const [staying, leaving] = [maskOf(not(children.hasFullLayer)), maskOf(children.hasFullLayer)];
    const targets = eachLane.map((lane) => {
      const [stays, leaves] = [staying, leaving].map((mask) => body.local(i32.and(i32.shr(mask, lane), 1)));
      const target = body.local(i32.select(stays!, top, i32.select(leaves!, fullEnd, map.discard)));
      body.increase(top, i32.mul(stays!, bytes));
      body.increase(fullEnd, i32.mul(leaves!, bytes));
      return target;
    });
    offsets.forEach((offset, vector) => {
      const group = children.rows.slice(vector * lanes.count, (vector + 1) * lanes.count);
      transpose(circuit, lanes, group).forEach((signal, lane) =>
        body.do(v128.store(targets[lane]!, offset, circuit.value(signal))),
      );
    });

    const hasRoom = i32.and(
      i32.lt(top, map.stackLimit),
      i32.lt(fullEnd, map.full + FULL_LAYER_BATCH * bytes),
    );
    body.set(goesOn, i32.and(i32.lt(nodes, budget), i32.le(map.stack + batchBytes, top), hasRoom));
  });
  body.do(i32.store(map.ends, 0, top), i32.store(map.ends, 4, fullEnd));
  body.return(nodes);
}
