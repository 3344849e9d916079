import { type BoxDescription, type BoxFrame, boxFrames, fillingAt, type SeedSpace } from '@knightlife/core';
import { WAVE } from '../boards/memory-map.ts';
import { fits, rungFor, StencilPen } from '../boards/placement.ts';
import { SMALL } from '../circuit/board-shape.ts';
import { keepRecent } from '../recent.ts';
import { BLOCK_SIZE, BoxSieve } from './box-sieve.ts';
import type { CensusTaker, Feeder } from './census-taker.ts';

/** Hands over the seeds of one block, from filling `outer + first` up to but not including `outer + end`. */
type RunFeeder = (outer: number, first: number, end: number, firstRank: number) => void;

const fillingWords = new Int32Array(2);

function wordsOf(filling: number): Int32Array {
  fillingWords[0] = filling;
  fillingWords[1] = filling / 2 ** 32;
  return fillingWords;
}

function waveFeeder(taker: CensusTaker, frame: BoxFrame): RunFeeder {
  const pen = new StencilPen(frame, SMALL);
  const { words } = taker.kernel;
  for (let inner = 0; inner < BLOCK_SIZE; inner++)
    pen.draw(wordsOf(inner), words, WAVE.inner + inner * SMALL.bytes);
  let drawn = -1;
  return (outer, first, end, firstRank) => {
    if (outer !== drawn) pen.draw(wordsOf((drawn = outer)), words, WAVE.outer);
    taker.addToWave(first, end - first, firstRank);
  };
}

function oneByOneFeeder(taker: CensusTaker, frame: BoxFrame, space: SeedSpace): RunFeeder {
  const rung = rungFor(frame);
  const pen = rung && new StencilPen(frame, rung.board);
  return (outer, first, end, firstRank) => {
    for (let inner = first, rank = firstRank; inner < end; inner++, rank++) {
      if (!pen) {
        taker.addPattern(rank, space.seedAt(rank)!);
        continue;
      }
      pen.draw(wordsOf(outer + inner), taker.kernel.words, rung.history);
      taker.addFromRung(rank, rung);
    }
  };
}

export function boxFeeder(box: BoxDescription, space: SeedSpace): Feeder {
  const frames = boxFrames(box);
  const sieveOf = keepRecent(
    frames.length,
    ({ firstRank }) => `${firstRank}`,
    (frame: BoxFrame) => new BoxSieve(frame),
  );
  // A pattern with one mirror may have a second, which gives it twins that no permutation of bits describes.
  const mayHaveTwins = box.symmetry.startsWith('D2');

  function feedFrame(taker: CensusTaker, frame: BoxFrame, start: number, end: number): void {
    const sieve = sieveOf(frame);
    const feed =
      taker.hasWave && fits(SMALL, frame) ? waveFeeder(taker, frame) : oneByOneFeeder(taker, frame, space);
    const fillings = 2 ** frame.bits;
    const skipped = (start - frame.firstRank) % BLOCK_SIZE;
    let outer = fillingAt(frame, start - skipped - frame.firstRank);
    for (let blockRank = start - skipped; blockRank < end; blockRank += BLOCK_SIZE) {
      const verdict = sieve.judgeBlock(outer);
      const first = Math.max(start - blockRank, 0);
      const last = Math.min(end - blockRank, BLOCK_SIZE);
      if (verdict === 'all') feed(outer, first, last, blockRank + first);
      for (let inner = first; verdict === 'some' && inner < last; inner++) {
        const kind = sieve.judge(inner);
        const isSeed =
          kind === 'symmetric' && mayHaveTwins ? space.seedAt(blockRank + inner) !== null : kind !== 'none';
        if (isSeed) feed(outer, inner, inner + 1, blockRank + inner);
      }
      outer += frame.stride;
      if (outer >= fillings) outer -= fillings;
    }
  }

  return (taker, start, end) => {
    for (const frame of frames) {
      const [from, to] = [Math.max(start, frame.firstRank), Math.min(end, frame.firstRank + 2 ** frame.bits)];
      if (from < to) feedFrame(taker, frame, from, to);
    }
  };
}
