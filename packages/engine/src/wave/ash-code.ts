import { bitOf, SMALL, VECTOR_BYTES, vectorOffsets } from '../circuit/board-shape.ts';
import type { Body } from '../wasm/body.ts';
import {
  f64,
  type I32,
  type I64,
  i8x16,
  i16x8,
  i32,
  i64,
  i64x2,
  type Operand,
  type V128,
  type Value,
  v128,
} from '../wasm/instructions.ts';
import { differ, loadBoard, storeBoard, unionOf } from '../boards/history-code.ts';
import { ASH } from '../boards/memory-map.ts';

// Counting the patterns in which the wave's seeds end. A hash only picks a place; whole boards are compared.

const HASH_FACTORS = [0x9e3779b97f4a7c15n, 0xbf58476d1ce4e5b9n, 0x94d049bb133111ebn, 0xd6e8feb86659fd93n];
const BYTES = [...Array(VECTOR_BYTES).keys()];

/** The pattern of a small board, moved to its top left corner. */
function inCorner(body: Body, address: Operand<'i32'>): V128[] {
  const [even, odd] = vectorOffsets(SMALL).map((offset): V128 => body.local(v128.load(address, offset))) as [
    V128,
    V128,
  ];
  const all = body.local(v128.or(even, odd));
  const columns = body.local(i64.or(i64x2.lane(all, 0), i64x2.lane(all, 1)));
  for (const half of [32n, 16n]) body.set(columns, i64.or(columns, i64.shr(columns, half)));
  const left = body.local(i32.ctz(i32.fromI64(columns)));

  const emptyRows = (rows: V128, mask: number): I32 =>
    i32.and(i8x16.bitmask(i16x8.eq(rows, v128.zero)), mask);
  const top = body.local(i32.ctz(i32.xor(emptyRows(even, 0x5555), emptyRows(odd, 0xaaaa), -1)));
  return [top, body.local(i32.add(top, 1))].map((row) => {
    const rows = v128.load(i32.add(address, i32.mul(i32.and(row, 1), VECTOR_BYTES)));
    return body.local(i16x8.shr(v128.swizzle(rows, v128.load(i32.and(row, ~1), ASH.ramp)), left));
  });
}

function hashOf(board: readonly V128[]): I64 {
  const words = board.flatMap((vector) => [i64x2.lane(vector, 0), i64x2.lane(vector, 1)]);
  return i64.add(0n, ...words.map((word, index) => i64.mul(word, HASH_FACTORS[index]!)));
}

function topBits(hash: I64, bits: number): I32 {
  return i32.fromI64(i64.shr(hash, BigInt(64 - bits)));
}

/** The top bits of the 16 rows' bytes make a column, and a shift brings up the next. */
function transposeInto(body: Body, address: number, [even, odd]: readonly V128[]): void {
  for (const half of [0, 1]) {
    const bytes = body.local(
      v128.shuffle(
        even!,
        odd!,
        BYTES.map((y) => bitOf(SMALL, 8 * half, y) / 8),
      ),
    );
    for (let x = 0; x < 8; x++) {
      body.do(
        i32.store16(0, address + bitOf(SMALL, 0, 8 * half + x) / 8, i8x16.bitmask(i16x8.shl(bytes, 7 - x))),
      );
    }
  }
}

function flipInto(body: Body, address: number, board: readonly V128[]): void {
  const reversed = BYTES.map((byte) => byte ^ 14);
  body.do(
    ...storeBoard(
      address,
      board.toReversed().map((rows) => v128.shuffle(rows, rows, reversed)),
    ),
  );
}

/** The orientation with the least hash. Transposing and flipping in turn goes through all eight. */
function leastOrientation(body: Body, pattern: readonly V128[]): { board: V128[]; hash: I64 } {
  const current = pattern.map((vector) => body.local(vector));
  const board = pattern.map((vector) => body.local(vector));
  const hash = body.local(-1n);
  body.for(0, 4, 1, () => {
    for (const turnInto of [transposeInto, flipInto]) {
      turnInto(body, ASH.scratch, current);
      inCorner(body, ASH.scratch).forEach((vector, index) => body.set(current[index]!, vector));
      const candidate = body.local(hashOf(current));
      body.if(i64.lt(candidate, hash), () => {
        body.set(hash, candidate);
        current.forEach((vector, index) => body.set(board[index]!, vector));
      });
    }
  });
  // The least of eight hashes is low, so its top bits would crowd one end of the table.
  return { board, hash: i64.mul(i64.xor(hash, i64.shr(hash, 32n)), HASH_FACTORS[0]!) };
}

/** The address of the pattern's entry in the table, which is made if need be. */
function findEntry(body: Body, pattern: readonly V128[]): I32 {
  const { board, hash } = leastOrientation(body, pattern);
  const entry = body.local(i32.add(i32.mul(topBits(hash, ASH.tableBits), ASH.entryBytes), ASH.table));
  const stored = loadBoard(SMALL, entry);
  body.while(differ(board, stored), () => {
    body.if(
      v128.anyTrue(unionOf(stored)),
      () => {
        body.increase(entry, ASH.entryBytes);
        body.if(i32.eq(entry, ASH.tableEnd), () => body.set(entry, ASH.table));
      },
      () =>
        body.do(...storeBoard(entry, board), i32.store(0, ASH.entries, i32.add(i32.load(0, ASH.entries), 1))),
    );
  });
  return entry;
}

/** Counts the final pattern at an address. */
export function addToAsh(body: Body, address: I32, rank: Value<'f64'>): void {
  const pattern = inCorner(body, address);
  const line = body.local(topBits(hashOf(pattern), ASH.recentBits));
  const recent = body.local(i32.add(i32.mul(line, SMALL.bytes), ASH.recentPatterns));
  const link = body.local(i32.mul(line, 4));
  body.if(differ(pattern, loadBoard(SMALL, recent)), () => {
    body.do(...storeBoard(recent, pattern), i32.store(link, ASH.recentEntries, findEntry(body, pattern)));
  });

  const entry = body.local(i32.load(link, ASH.recentEntries));
  const count = body.local(f64.load(entry, ASH.fields.count));
  body.do(f64.store(entry, ASH.fields.count, f64.add(count, f64.fromI32(1))));
  body.if(f64.lt(count, f64.fromI32(1)), () => {
    const counted = body.local(i32.load(0, ASH.countedSize));
    body.do(
      f64.store(entry, ASH.fields.rank, rank),
      i32.store(i32.mul(counted, 4), ASH.counted, entry),
      i32.store(0, ASH.countedSize, i32.add(counted, 1)),
    );
  });
  body.if(f64.lt(rank, f64.load(entry, ASH.fields.rank)), () =>
    body.do(f64.store(entry, ASH.fields.rank, rank)),
  );
}
