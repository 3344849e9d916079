import {
  forEachSeed,
  type MutantDescription,
  mutantMaker,
  type SeedSpace,
  type SoupDescription,
  type SpaceDescription,
  soupBits,
  soupStencil,
} from '@knightlife/core';
import { boardFor, drawCoordinates, StencilDrawer } from '../boards/placement.ts';
import { boxFeeder } from './box-feeder.ts';
import type { Feeder } from './census-taker.ts';

/** Works for any space, at the cost of building each seed as a list of cells. */
function patternFeeder(space: SeedSpace): Feeder {
  return (taker, start, end) => forEachSeed(space, start, end, (rank, seed) => taker.addPattern(rank, seed));
}

function soupFeeder(soup: SoupDescription, space: SeedSpace): Feeder {
  const stencil = soupStencil(soup);
  const board = boardFor(stencil);
  if (!board) return patternFeeder(space);
  const drawer = new StencilDrawer(stencil, board.shape);
  const fill = soupBits(soup.seed, soup.density);
  const filling = new Int32Array(Math.ceil(stencil.bits / 32));
  return (taker, start, end) => {
    for (let rank = start; rank < end; rank++) {
      fill(rank, filling);
      drawer.draw(filling, taker.kernel.words, board.history);
      taker.addFromBoard(rank, board);
    }
  };
}

function mutantFeeder(description: MutantDescription, space: SeedSpace): Feeder {
  const mutantAt = mutantMaker(description);
  return (taker, start, end) => {
    for (let rank = start; rank < end; rank++) {
      const { cells, length } = mutantAt(rank);
      const board = drawCoordinates(taker.kernel.words, cells, length);
      if (board) taker.addFromBoard(rank, board);
      else taker.addPattern(rank, space.seedAt(rank)!);
    }
  };
}

export function feederFor(description: SpaceDescription, space: SeedSpace): Feeder {
  if (description.kind === 'box') return boxFeeder(description, space);
  if (description.kind === 'mutate') return mutantFeeder(description, space);
  return description.kind === 'soup' ? soupFeeder(description, space) : patternFeeder(space);
}
