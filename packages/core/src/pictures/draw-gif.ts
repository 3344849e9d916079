import { GifWriter } from 'omggif';
import { InputError } from '../input-error.ts';
import type { Motion } from '../objects/motion.ts';
import { atOrigin, type BoundingBox, boundingBox, type Pattern, samePattern, translate } from '../pattern.ts';
import type { Rule } from '../rule.ts';
import { step } from '../step.ts';
import { cellSizeFor, MARGIN, type PictureOptions } from './look.ts';
import { type Layers, PALETTE, paintFrame } from './paint-frame.ts';

const MAX_PERIOD = 1000;
const MAX_SIDE = 2048;
/** Of all frames together; likewise the cells of all phases. */
const MAX_PIXELS = 64_000_000;
const MAX_CELLS = 1_000_000;

/** In hundredths of a second. */
const GENERATION_TIME = 32;
/** A glider's camera moves in this many frames a generation: the first of them that fits the limits. */
const CAMERA_STEPS = [8, 4, 2, 1];

function refuseSize(cause: string): never {
  throw new InputError(`too large for a GIF: ${cause}; write an SVG instead`);
}

function phasesOf(pattern: Pattern, rule: Rule, { period, dx, dy }: Motion): Pattern[] {
  if (period > MAX_PERIOD) refuseSize(`the period is above ${MAX_PERIOD}`);
  const phases: Pattern[] = [];
  let [phase, cells] = [pattern, 0];
  while (phases.length < period) {
    if ((cells += phase.length) > MAX_CELLS) refuseSize('its phases have over a million cells in all');
    phases.push(phase);
    phase = step(phase, rule);
  }
  if (phases.length === 0 || !samePattern(phase, translate(pattern, dx, dy))) {
    throw new InputError(
      `cannot loop a GIF: the pattern is not back after ${period} generations, moved by (${dx},${dy})`,
    );
  }
  return phases;
}

/** Every phase as the moving camera sees it, from the start of its generation to the end, and a margin. */
function fieldOf(phases: readonly Pattern[], { period, dx, dy }: Motion): BoundingBox {
  const seen = phases.flatMap((phase, generation) => {
    const box = boundingBox(phase);
    const seenAt = (time: number): BoundingBox => ({
      ...box,
      x: box.x - (dx * time) / period,
      y: box.y - (dy * time) / period,
    });
    return [seenAt(generation), seenAt(generation + 1)];
  });
  const left = Math.floor(Math.min(...seen.map(({ x }) => x))) - MARGIN;
  const top = Math.floor(Math.min(...seen.map(({ y }) => y))) - MARGIN;
  const right = Math.ceil(Math.max(...seen.map(({ x, width }) => x + width))) + MARGIN;
  const bottom = Math.ceil(Math.max(...seen.map(({ y, height }) => y + height))) + MARGIN;
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function layersAt(generation: number, phases: readonly Pattern[], { period, dx, dy }: Motion): Layers {
  const [before, now] = [generation - 1, generation].map((time) => {
    const laps = Math.floor(time / period);
    return translate(phases[time - laps * period]!, laps * dx, laps * dy);
  }) as [Pattern, Pattern];
  const wasLive = new Set(before.map(String));
  return { justDied: before, newborn: now, live: now.filter((cell) => wasLive.has(String(cell))) };
}

/** An endless animation of a pattern that has `motion`. The camera follows a glider over the board. */
export function drawGif(
  pattern: Pattern,
  rule: Rule,
  motion: Motion,
  options: PictureOptions = {},
): Uint8Array {
  const { period, dx, dy } = motion;
  const phases = phasesOf(atOrigin(pattern), rule, motion);
  const field = fieldOf(phases, motion);
  // A period that ends on a square of the other colour needs a second one before the board too is back.
  const generations = (dx + dy) % 2 === 0 ? period : 2 * period;
  const pixelsAtSizeOne = generations * field.width * field.height;
  const longerSide = Math.max(field.width, field.height);
  const largestCell = Math.floor(Math.min(Math.sqrt(MAX_PIXELS / pixelsAtSizeOne), MAX_SIDE / longerSide));
  if (largestCell < 1) refuseSize(`${generations} frames of ${field.width}x${field.height} cells`);
  const cellSize = Math.min(cellSizeFor(longerSide, options), largestCell);
  const fitting = CAMERA_STEPS.find((steps) => steps * pixelsAtSizeOne * cellSize ** 2 <= MAX_PIXELS)!;
  const steps = dx === 0 && dy === 0 ? 1 : fitting;

  const [width, height] = [field.width * cellSize, field.height * cellSize];
  const bytes: number[] = [];
  const pixels: number[] = [];
  const writer = new GifWriter(bytes, width, height, { palette: [...PALETTE], loop: 0 });
  for (let generation = 0; generation < generations; generation++) {
    const layers = layersAt(generation, phases, motion);
    for (let frame = generation * steps; frame < (generation + 1) * steps; frame++) {
      const travel = (cells: number): number => Math.round((cells * cellSize * frame) / (steps * period));
      const [left, top] = [field.x * cellSize + travel(dx), field.y * cellSize + travel(dy)];
      paintFrame(pixels, layers, { left, top, width, height, cellSize });
      writer.addFrame(0, 0, width, height, pixels, { delay: GENERATION_TIME / steps });
    }
  }
  writer.end();
  return Uint8Array.from(bytes);
}
