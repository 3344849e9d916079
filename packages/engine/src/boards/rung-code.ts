import type { Rule } from '@knightlife/core';
import { type BoardShape, bitOf, vectorOffsets } from '../circuit/board-shape.ts';
import { loneBoard, marginOf, stepVector } from '../circuit/step-circuit.ts';
import type { Body } from '../wasm/body.ts';
import { type I32, i32, i64, v128 } from '../wasm/instructions.ts';
import { findCycle, loadBoard, unionOf } from './history-code.ts';
import { type Rung, UNSETTLED } from './memory-map.ts';

/** Periods above 1 are looked for this often, and further back the more factors of 2 the generation has. */
const LOOK_BACK_EVERY = 8;

/**
 * run(maxGenerations): runs generation 0 of the rung's history. Returns the lifespan or, if the outcome is
 * `UNSETTLED`, the last generation, which is still exact.
 */
export function writeRun(body: Body, rule: Rule, rung: Rung): void {
  const { board, stride } = rung;
  const [maxGenerations] = body.parameters('i32');
  const newest = body.local(rung.history);
  const generation = body.local(0);
  const finish = (outcome: I32 | number, result: I32): void => {
    body.do(i32.store(0, rung.outcome, outcome));
    body.return(result);
  };

  body.do(v128.store(newest, board.bytes, unionOf(loadBoard(board, newest))));
  body.while(i32.lt(generation, maxGenerations), () => {
    const source = loneBoard(body, board, newest);
    const [digest, changed, inMargin] = [body.local(v128.zero), body.local(v128.zero), body.local(v128.zero)];
    vectorOffsets(board).forEach((offset, index) => {
      const next = stepVector(body, rule, source, index);
      body.do(v128.store(newest, stride + offset, next));
      body.set(digest, v128.or(digest, next));
      body.set(changed, v128.or(changed, v128.xor(next, source.cells(index))));
      const holdsMarginRow = Math.min(index, board.vectors - 1 - index) < marginOf(rule);
      if (holdsMarginRow)
        body.set(inMargin, v128.or(inMargin, v128.and(next, v128.load(0, rung.margin + offset))));
    });
    body.if(i32.eqz(v128.anyTrue(changed)), () => finish(v128.anyTrue(digest), generation));

    body.increase(newest, stride);
    body.increase(generation, 1);
    body.do(v128.store(newest, board.bytes, digest));
    const marginColumns = v128.load(0, rung.margin + board.bytes / 2);
    body.if(v128.anyTrue(v128.or(inMargin, v128.and(digest, marginColumns))), () =>
      finish(UNSETTLED, generation),
    );

    body.if(i32.eqz(i32.and(generation, LOOK_BACK_EVERY - 1)), () => {
      const maxPeriod = body.local(i32.and(generation, i32.sub(0, generation)));
      findCycle(body, { board, stride, newest, generation, maxPeriod, digest: board.bytes }, finish);
    });
  });
  finish(UNSETTLED, generation);
}

/** widen(address): copies a board into the middle of generation 0 of a rung with twice its side. */
export function writeWiden(body: Body, from: BoardShape, rung: Rung): void {
  const [address] = body.parameters('i32');
  const [load, store] = from.side === 16 ? [i32.load16, i32.store16] : [i32.load, i32.store];
  const inset = from.side / 2;
  body.do(...vectorOffsets(rung.board).map((offset) => v128.store(0, rung.history + offset, v128.zero)));
  for (let y = 0; y < from.side; y++) {
    const row = load(address, bitOf(from, 0, y) / 8);
    body.do(store(0, rung.history + bitOf(rung.board, inset, y + inset) / 8, row));
  }
}

/** population(address) */
export function writePopulation(body: Body, board: BoardShape): void {
  const [address] = body.parameters('i32');
  const words = Array.from({ length: board.bytes / 8 }, (_, word) => i64.popcnt(i64.load(address, 8 * word)));
  body.return(i32.fromI64(i64.add(0n, ...words)));
}
