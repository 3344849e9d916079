import type { Body } from '../../wasm/body.ts';
import { type I32, i16x8, i32, type V128, v128 } from '../../wasm/instructions.ts';
import type { MemoryMap } from './memory-map.ts';
import { FLAGS, LANES, type NodeLayout } from './node-layout.ts';

// A batch is a matrix of bits, nodes by cells. It is transposed in two steps: its bytes, and then their bits.

const BYTES = Array.from({ length: 16 }, (_, byte) => byte);
const BITS = BYTES.slice(0, 8);

/** Vectors that lie `step` bytes apart. */
interface Vectors {
  readonly start: I32;
  readonly step: number;
}

function transposeBytes(body: Body, from: Vectors, to: Vectors): void {
  const interleave = (vectors: V128[]): V128[] =>
    vectors.map((_, at) => {
      const order = BYTES.map((byte) => 16 * (byte % 2) + 8 * (at % 2) + (byte >> 1));
      return body.local(v128.shuffle(vectors[at >> 1]!, vectors[(at >> 1) + 8]!, order));
    });
  let vectors: V128[] = BYTES.map((at) => body.local(v128.load(from.start, at * from.step)));
  for (let round = 0; round < 4; round++) vectors = interleave(vectors);
  body.do(...vectors.map((vector, at) => v128.store(to.start, at * to.step, vector)));
}

/** Returns code that transposes 8 vectors as 16 matrices of 8 by 8 bits, one for each place of a byte. */
function bitTransposer(body: Body): (from: I32, offset: number) => V128[] {
  const masks = [0x55, 0x33, 0x0f].map((mask) => body.local(v128.constant(BYTES.map(() => mask))));
  return (from, offset) => {
    const vectors: V128[] = BITS.map((at) => body.local(v128.load(from, offset + 16 * at)));
    masks.forEach((mask, round) => {
      const distance = 2 ** round;
      for (const low of BITS.filter((at) => (at & distance) === 0)) {
        const [a, b] = [vectors[low]!, vectors[low + distance]!];
        const swap = body.local(v128.and(v128.xor(i16x8.shr(a, distance), b), mask));
        vectors[low] = body.local(v128.xor(a, i16x8.shl(swap, distance)));
        vectors[low + distance] = body.local(v128.xor(b, swap));
      }
    });
    return vectors;
  };
}

/** Visits the blocks of 16 nodes by 16 bytes that cover the nodes in the first `length` bytes from `nodes`. */
function forEachBlock(
  body: Body,
  { bytes }: NodeLayout,
  map: MemoryMap,
  [nodes, length]: readonly [I32, I32],
  visit: (inNodes: Vectors, inColumns: Vectors) => void,
): void {
  const group = body.local(map.columns);
  body.for(0, length, 16 * bytes, (first) => {
    body.for(0, bytes, 16, (byte) => {
      visit(
        { start: body.local(i32.add(nodes, first, byte)), step: bytes },
        { start: body.local(i32.add(group, i32.mul(byte, LANES))), step: LANES },
      );
    });
    body.increase(group, 16);
  });
}

/** `slice(nodes, length)` spreads nodes over the slices. Lanes beyond them hold leftovers, which harm nothing. */
export function writeSlice(body: Body, layout: NodeLayout, map: MemoryMap): void {
  forEachBlock(body, layout, map, body.parameters('i32', 'i32'), (from, to) =>
    transposeBytes(body, from, to),
  );
  const transposed = bitTransposer(body);
  const spread = (start: number, end: number, targets: readonly number[]): void =>
    body.for(LANES * start, LANES * end, LANES, (at) => {
      transposed(at, map.columns).forEach((slice, bit) => {
        body.do(...targets.map((target) => v128.store(at, target + 16 * bit, slice)));
      });
    });
  // A cell of the closed layers may be live just if it is.
  spread(0, layout.live, [map.live, map.live + map.toMaybe]);
  spread(layout.live, layout.maybe, [map.live]);
  spread(layout.maybe, layout.flags + 1, [map.flags - LANES * layout.flags]);
  body.do(v128.store(0, map.conflict, v128.load(0, map.flags + 16 * FLAGS.isDropped)));
}

/** `gather(length)` makes nodes of the slices again, at `swept`. What a sweep cannot change is still in `columns`. */
export function writeGather(body: Body, layout: NodeLayout, map: MemoryMap): void {
  const [length] = body.parameters('i32');
  const transposed = bitTransposer(body);
  const collect = (start: number, end: number, source: number): void =>
    body.for(LANES * start, LANES * end, LANES, (at) => {
      body.do(
        ...transposed(at, source).map((column, group) => v128.store(at, map.columns + 16 * group, column)),
      );
    });
  collect(layout.live, layout.maybe, map.live);
  collect(layout.maybe, layout.flags + 1, map.flags - LANES * layout.flags);
  forEachBlock(body, layout, map, [body.local(map.swept), length], (to, from) =>
    transposeBytes(body, from, to),
  );
}
