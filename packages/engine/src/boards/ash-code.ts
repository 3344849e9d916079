import { SMALL, VECTOR_BYTES } from '../circuit/board-shape.ts';
import type { Body } from '../wasm/body.ts';
import { f64, type I32, i16x8, i32, i64, i64x2, type V128, type Value, v128 } from '../wasm/instructions.ts';
import { differ, loadBoard, unionOf } from './history-code.ts';
import { ASH } from './memory-map.ts';
import { addOne } from './totals-code.ts';

const HASH_FACTORS = [0x9e3779b97f4a7c15n, 0xbf58476d1ce4e5b9n, 0x94d049bb133111ebn, 0xd6e8feb86659fd93n];

/** A small board's pattern moved to the left edge, and up by as many pairs of rows as it can go. */
function inCorner(body: Body, address: I32): V128[] {
  const vectors = loadBoard(SMALL, address).map((vector) => body.local(vector));
  const all = body.local(unionOf(vectors));
  const columns = body.local(i64.or(i64x2.lane(all, 0), i64x2.lane(all, 1)));
  for (const half of [32n, 16n]) body.set(columns, i64.or(columns, i64.shr(columns, half)));
  const left = body.local(i32.ctz(i32.fromI64(columns)));
  const top = i32.ctz(i32.xor(i16x8.bitmask(i16x8.eq(all, v128.zero)), -1));
  const lanes = body.local(v128.load(i32.shl(top, 1), ASH.ramp));
  return vectors.map((vector) => body.local(i16x8.shr(v128.swizzle(vector, lanes), left)));
}

/** Counts the final pattern at an address. The hash only finds a place; whole boards are compared. */
export function addToAsh(body: Body, address: I32, rank: Value<'f64'>): void {
  const key = inCorner(body, address);
  const words = key.flatMap((vector) => [i64x2.lane(vector, 0), i64x2.lane(vector, 1)]);
  const hash = i64.add(0n, ...words.map((word, index) => i64.mul(word, HASH_FACTORS[index]!)));
  const entry = body.local(i32.mul(i32.fromI64(i64.shr(hash, BigInt(64 - ASH.bits))), ASH.entryBytes));
  const field = (name: keyof typeof ASH.fields): number => ASH.table + ASH.fields[name];
  const stored = key.map((_, index) => v128.load(entry, ASH.table + index * VECTOR_BYTES));

  body.while(differ(key, stored), () => {
    body.if(
      v128.anyTrue(unionOf(stored)),
      () => body.set(entry, i32.and(i32.add(entry, ASH.entryBytes), 2 ** ASH.bits * ASH.entryBytes - 1)),
      () => {
        const used = body.local(i32.load(0, ASH.usedCount));
        body.do(
          ...key.map((vector, index) => v128.store(entry, ASH.table + index * VECTOR_BYTES, vector)),
          f64.store(entry, field('rank'), rank),
          i32.store(i32.shl(used, 2), ASH.used, i32.add(entry, ASH.table)),
          i32.store(0, ASH.usedCount, i32.add(used, 1)),
        );
      },
    );
  });
  // Seeds come in order of rank, so an entry's first rank is its least.
  addOne(body, entry, field('count'));
}
