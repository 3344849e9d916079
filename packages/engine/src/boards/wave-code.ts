import type { Rule } from '@knightlife/core';
import { SMALL, VECTOR_BYTES, vectorOffsets } from '../circuit/board-shape.ts';
import { loneBoard, stepVector } from '../circuit/step-circuit.ts';
import type { Body, Variable } from '../wasm/body.ts';
import { f64, type I32, i32, type V128, v128 } from '../wasm/instructions.ts';
import { addToAsh } from './ash-code.ts';
import { differ, findCycle, loadBoard, unionOf } from './history-code.ts';
import { WAVE } from './memory-map.ts';
import { addToTotals } from './totals-code.ts';

// Most seeds of a box are over within a few generations, so a loop for each seed would spend its time on
// mispredicted branches. A wave steps all its seeds one generation at a time and drops the finished ones from
// a list without branching, which also lets the processor overlap the work of several seeds.

/** Periods above 1 are looked for this often. */
const LOOK_BACK_EVERY = 8;

/** Appends a slot to a list whose length in bytes is `length`, if `isKept` is 1. */
function appendIf(body: Body, list: number, length: Variable<'i32'>, slot: I32, isKept: I32 | 1): void {
  body.do(i32.store(length, list, slot));
  body.increase(length, i32.shl(isKept, 2));
}

function forEachSlot(body: Body, list: number, length: I32, visit: (slot: I32) => void): void {
  body.for(0, length, 4, (at) => visit(body.local(i32.load(at, list))));
}

function boardOfSlot(slot: I32): I32 {
  return i32.add(i32.mul(i32.load(slot, WAVE.generation), WAVE.stride), slot, WAVE.history);
}

function touchesMargin(vectors: readonly V128[]): I32 {
  const margin = loadBoard(SMALL, WAVE.margin);
  return v128.anyTrue(unionOf(vectors.map((vector, index) => v128.and(vector, margin[index]!))));
}

/** deal(size, firstInner, count, firstRank): adds a run of one block's seeds to a wave that has `size`. */
export function writeDeal(body: Body): void {
  const [size, firstInner, count, rank] = body.parameters('i32', 'i32', 'i32', 'f64');
  const outer = loadBoard(SMALL, WAVE.outer).map((vector) => body.local(vector));
  const inner = body.local(i32.mul(firstInner, SMALL.bytes));
  body.for(size, body.local(i32.add(size, count)), 1, (seed) => {
    const slot = body.local(i32.mul(seed, SMALL.bytes));
    body.do(
      ...vectorOffsets(SMALL).map((offset, index) =>
        v128.store(
          slot,
          WAVE.history + offset,
          v128.or(outer[index]!, v128.load(inner, WAVE.inner + offset)),
        ),
      ),
      f64.store(slot, WAVE.rank, rank),
      i32.store(slot, WAVE.generation, 0),
      i32.store(slot, WAVE.period, 1),
      i32.store(i32.shl(seed, 2), WAVE.running, slot),
    );
    body.increase(inner, SMALL.bytes);
    body.set(rank, f64.add(rank, f64.fromI32(1)));
  });
}

/**
 * runWave(size, maxGenerations). Each seed stops at the generation in which it is empty, touches the margin,
 * or is the second of its final cycle. One that runs out of generations gets period 0.
 */
export function writeRunWave(body: Body, rule: Rule): void {
  const [size, maxGenerations] = body.parameters('i32', 'i32');
  const length = body.local(i32.shl(size, 2));
  const generation = body.local(0);
  const boards = body.local(WAVE.history);
  const keepRunningIf = (test: (slot: I32, address: I32) => I32): void => {
    const kept = body.local(0);
    forEachSlot(body, WAVE.running, length, (slot) => {
      appendIf(body, WAVE.running, kept, slot, test(slot, body.local(i32.add(boards, slot))));
    });
    body.set(length, kept);
  };

  body.while(i32.and(i32.ne(length, 0), i32.lt(generation, maxGenerations)), () => {
    body.increase(generation, 1);
    keepRunningIf((slot, address) => {
      const source = loneBoard(body, SMALL, address);
      const next = vectorOffsets(SMALL).map((_, index) => stepVector(body, rule, source, index));
      body.do(
        ...next.map((vector, index) => v128.store(address, WAVE.stride + index * VECTOR_BYTES, vector)),
        i32.store(slot, WAVE.generation, generation),
      );
      const hasChanged = differ(
        next,
        next.map((_, index) => source.cells(index)),
      );
      return i32.and(hasChanged, v128.anyTrue(unionOf(next)), i32.eqz(touchesMargin(next)));
    });
    body.increase(boards, WAVE.stride);

    body.if(i32.eqz(i32.and(generation, LOOK_BACK_EVERY - 1)), () => {
      keepRunningIf((slot, newest) => {
        const search = { board: SMALL, stride: WAVE.stride, newest, generation, maxPeriod: generation };
        findCycle(body, search, (period, lifespan) => {
          body.do(
            i32.store(slot, WAVE.period, period),
            i32.store(slot, WAVE.generation, i32.add(lifespan, 1)),
          );
        });
        return i32.eq(i32.load(slot, WAVE.period), 1);
      });
    });
  });
  forEachSlot(body, WAVE.running, length, (slot) => body.do(i32.store(slot, WAVE.period, 0)));
}

/** countWave(size): counts the seeds that settled. Lists the others as escaped, and returns how many. */
export function writeCountWave(body: Body): void {
  const [size] = body.parameters('i32');
  const [settled, escaped] = [body.local(0), body.local(0)];
  body.for(0, body.local(i32.mul(size, SMALL.bytes)), SMALL.bytes, (slot) => {
    const last = loadBoard(SMALL, body.local(boardOfSlot(slot))).map((vector) => body.local(vector));
    const period = body.local(i32.load(slot, WAVE.period));
    body.if(
      i32.or(touchesMargin(last), i32.eqz(period)),
      () => appendIf(body, WAVE.escaped, escaped, slot, 1),
      () => {
        const isLive = body.local(v128.anyTrue(unionOf(last)));
        const lifespan = body.local(i32.sub(i32.load(slot, WAVE.generation), isLive));
        addToTotals(
          body,
          body.local(f64.load(slot, WAVE.rank)),
          body.local(i32.mul(period, isLive)),
          lifespan,
        );
        appendIf(body, WAVE.settled, settled, slot, isLive);
      },
    );
  });
  forEachSlot(body, WAVE.settled, settled, (slot) => {
    addToAsh(body, body.local(boardOfSlot(slot)), body.local(f64.load(slot, WAVE.rank)));
  });
  body.return(i32.shr(escaped, 2));
}
