import { differ, loadBoard, storeBoard, unionOf } from '../boards/history-code.ts';
import { ASH } from '../boards/memory-map.ts';
import { SMALL } from '../circuit/board-shape.ts';
import type { Body } from '../wasm/body.ts';
import { type Effect, type I32, type I64, i32, i64, type V128, v128 } from '../wasm/instructions.ts';
import { hashOf, leastOrientation, movedLeft, movedUp, wordsOf } from './orientation-code.ts';

// Counting the patterns in which seeds end. A hash only picks a place; whole boards are compared.

const { count: COUNT, rank: RANK } = ASH.fields;
/** An arrival has no count, and keeps the address of its line there. */
const HOME = COUNT;

/** The entry that a board's hash picks, in a table of 2^bits. */
function homeOf(words: readonly I64[], table: number, bits: number): I32 {
  return i32.add(i32.mul(i32.fromI64(i64.shr(hashOf(words), BigInt(64 - bits))), ASH.entryBytes), table);
}

/** WebAssembly has no prefetch. Loads that nothing waits for do as well. */
function touch(address: I32, lastOffset: number): Effect {
  return i32.store(0, ASH.scratch, i32.or(i32.load(address), i32.load(address, lastOffset)));
}

function isCounted(entry: I32): I32 {
  return i64.ne(i64.load(entry, COUNT), 0n);
}

function evict(body: Body, line: I32): void {
  const end = body.local(i32.load(ASH.evictedBytes));
  for (let offset = 0; offset < ASH.entryBytes; offset += 16) {
    body.do(v128.store(end, ASH.evicted + offset, v128.load(line, offset)));
  }
  body.do(
    i32.store(0, ASH.evictedBytes, i32.add(end, i32.mul(isCounted(line), ASH.entryBytes))),
    i64.store(line, COUNT, 0n),
  );
}

function addCount(body: Body, entry: I32, count: I64 | bigint, rank: I64): void {
  body.do(i64.store(entry, COUNT, i64.add(i64.load(entry, COUNT), count)));
  body.if(i64.lt(rank, i64.load(entry, RANK)), () => body.do(i64.store(entry, RANK, rank)));
}

/** Queues the final pattern at an address, moved to the top left, as the arrival at `end`. */
export function queueAsh(body: Body, end: I32, address: I32, rank: I64): void {
  body.do(...storeBoard(end, movedLeft(body, movedUp(body, address))), i64.store(end, RANK, rank));
}

/**
 * Counts the arrivals before `end` in the cache. The lines that they evict wait for `storeEvicted`.
 * The loop that touches their lines does nothing else, so that its misses in the processor's cache overlap.
 */
export function countArrivals(body: Body, end: I32): void {
  body.for(ASH.arrivals, end, ASH.entryBytes, (arrival) => {
    const words = [0, 8, 16, 24].map((offset) => i64.load(arrival, offset));
    body.do(i32.store(arrival, HOME, homeOf(words, ASH.cache, ASH.cacheBits)));
  });
  body.for(ASH.arrivals, end, ASH.entryBytes, (arrival) =>
    body.do(touch(body.local(i32.load(arrival, HOME)), RANK)),
  );
  body.for(ASH.arrivals, end, ASH.entryBytes, (arrival) => {
    const pattern = loadBoard(SMALL, arrival).map((rows) => body.local(rows));
    const line = body.local(i32.load(arrival, HOME));
    const rank = body.local(i64.load(arrival, RANK));
    body.if(differ(pattern, loadBoard(SMALL, line)), () => {
      evict(body, line);
      body.do(...storeBoard(line, pattern), i64.store(line, RANK, rank));
    });
    addCount(body, line, 1n, rank);
  });
}

/** countIslands(end, rank): counts arrivals of one seed that have been drawn in the top left. */
export function writeCountIslands(body: Body): void {
  const [end, rank] = body.parameters('i32', 'f64');
  body.for(ASH.arrivals, end, ASH.entryBytes, (arrival) =>
    body.do(i64.store(arrival, RANK, i64.fromF64(rank))),
  );
  countArrivals(body, end);
}

/** The address of the board's entry in the table, which is made if need be. */
function findEntry(body: Body, board: readonly V128[], home: I32): I32 {
  const entry = body.local(home);
  const stored = loadBoard(SMALL, entry);
  body.while(differ(board, stored), () => {
    body.if(
      v128.anyTrue(unionOf(stored)),
      () => {
        body.increase(entry, ASH.entryBytes);
        body.if(i32.eq(entry, ASH.tableEnd), () => body.set(entry, ASH.table));
      },
      () =>
        body.do(...storeBoard(entry, board), i32.store(0, ASH.entries, i32.add(i32.load(ASH.entries), 1))),
    );
  });
  return entry;
}

/** Adds the counts of the evicted lines to the table. */
export function storeEvicted(body: Body): void {
  const end = body.local(i32.add(i32.load(ASH.evictedBytes), ASH.evicted));
  // The least of eight hashes is low and would crowd one end of the table, so the table hashes the other way round.
  const home = (board: readonly V128[]): I32 => homeOf(wordsOf(board.toReversed()), ASH.table, ASH.tableBits);
  body.for(ASH.evicted, end, ASH.entryBytes, (line) => {
    body.do(
      ...storeBoard(
        line,
        leastOrientation(
          body,
          loadBoard(SMALL, line).map((rows) => body.local(rows)),
        ),
      ),
    );
  });
  body.for(ASH.evicted, end, ASH.entryBytes, (line) => {
    const entry = body.local(home(loadBoard(SMALL, line)));
    body.do(touch(entry, ASH.entryBytes + RANK));
  });
  body.for(ASH.evicted, end, ASH.entryBytes, (line) => {
    const board = loadBoard(SMALL, line).map((rows) => body.local(rows));
    const entry = findEntry(body, board, home(board));
    const rank = body.local(i64.load(line, RANK));
    body.if(i32.eqz(isCounted(entry)), () => {
      const counted = body.local(i32.load(ASH.countedSize));
      body.do(
        i64.store(entry, RANK, rank),
        i32.store(i32.mul(counted, 4), ASH.counted, entry),
        i32.store(0, ASH.countedSize, i32.add(counted, 1)),
      );
    });
    addCount(body, entry, i64.load(line, COUNT), rank);
  });
  body.do(i32.store(0, ASH.evictedBytes, 0));
}

/** evictAll(): empties the cache into the evicted lines. */
export function writeEvictAll(body: Body): void {
  body.for(ASH.cache, ASH.cache + 2 ** ASH.cacheBits * ASH.entryBytes, ASH.entryBytes, (line) => {
    body.if(isCounted(line), () => {
      evict(body, line);
      body.do(...storeBoard(line, [v128.zero, v128.zero]));
    });
  });
}
