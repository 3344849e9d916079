import { GifReader } from 'omggif';
import { describe, expect, it } from 'vitest';
import { readRle } from '../formats/rle-text.ts';
import { BLOCK, GLIDER, refusalOf } from '../formats/patterns.fixture.ts';
import { atOrigin, type Cell } from '../pattern.ts';
import { CONWAY_LIFE } from '../rule.ts';
import { parseRule } from '../rule-text.ts';
import { advance } from '../step.ts';
import { drawGif } from './draw-gif.ts';
import { drawSvg } from './draw-svg.ts';
import { drawText } from './draw-text.ts';

const FAR_APART = readRle('1000000000bo1000000000$o!');

describe('drawText', () => {
  it('takes two characters a cell where there is room, and half of one otherwise', () => {
    expect(drawText(GLIDER)).toBe('· ██·\n· · ██\n██████');
    expect(drawText(GLIDER, { columns: 5 })).toBe(' ▀▄\n▀▀▀');
  });

  it('crops round a live cell, and says so', () => {
    expect(drawText(FAR_APART, { columns: 4 })).toBe('   ▀\n(cropped to 4x80 of 1000000001x1000000001)');
  });
});

describe('drawSvg', () => {
  it('draws each cell', () => {
    const path = / d="(M[^"]*)"\/>\n<\/svg>/.exec(drawSvg(GLIDER))![1];
    const cells = [...path.matchAll(/M(\d+) (\d+)/g)].map(([, x, y]): Cell => [Number(x), Number(y)]);
    expect(atOrigin(cells)).toEqual(GLIDER);
  });

  it('keeps a title as text', () => {
    expect(drawSvg(BLOCK, { title: '<b>&' })).toContain('<title>&#60;b&#62;&#38;</title>');
  });

  it('scales a huge pattern down, and says so', () => {
    expect(drawSvg(FAR_APART)).toContain('each square is 1953126x1953126 cells');
  });
});

describe('drawGif', () => {
  const cellSize = 8;

  /** The cells that a frame shows in gold, if its camera stands on a whole cell. */
  function cellsShown(gif: GifReader, frame: number): Cell[] {
    const pixels = new Uint8Array(gif.width * gif.height * 4);
    gif.decodeAndBlitFrameRGBA(frame, pixels);
    const cells: Cell[] = [];
    for (let y = 0; y < gif.height / cellSize; y++) {
      for (let x = 0; x < gif.width / cellSize; x++) {
        if (pixels[4 * cellSize * ((y + 0.5) * gif.width + x + 0.5)] > 200) cells.push([x, y]);
      }
    }
    return cells;
  }

  it('shows each phase of an oscillator once, for ever', () => {
    const toad = readRle('b3o$3o!');
    const gif = new GifReader(drawGif(toad, CONWAY_LIFE, { period: 2, dx: 0, dy: 0 }, { cellSize }));
    expect([gif.numFrames(), gif.loopCount()]).toEqual([2, 0]);
    expect(atOrigin(cellsShown(gif, 0))).toEqual(toad);
    expect(atOrigin(cellsShown(gif, 1))).toEqual(atOrigin(advance(toad, 1, CONWAY_LIFE)));
  });

  it('follows a glider until the colours of the board are back too', () => {
    const glider = readRle('b2o$o2bo!');
    const gif = new GifReader(drawGif(glider, parseRule('B2/S'), { period: 1, dx: 0, dy: -1 }, { cellSize }));
    expect(gif.numFrames()).toBe(16);
    expect(atOrigin(cellsShown(gif, 0))).toEqual(glider);
    expect(cellsShown(gif, 8)).toEqual(cellsShown(gif, 0));
  });

  it('refuses a wrong motion, and a picture past the limits', () => {
    const still = { period: 1, dx: 0, dy: 0 };
    expect(refusalOf(() => drawGif(GLIDER, CONWAY_LIFE, still))).toContain('cannot loop');
    expect(refusalOf(() => drawGif(FAR_APART, parseRule('B3/S0'), still))).toContain('too large for a GIF');
    expect(refusalOf(() => drawGif(BLOCK, CONWAY_LIFE, still, { cellSize: 0 }))).toContain('cell size');
  });
});
