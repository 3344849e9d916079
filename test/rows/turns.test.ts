import { advance, boundingBox, checkClaim, decodeApgcode, patternOf, translate } from '@knightlife/core';
import { writeRows } from '@knightlife/searches/rows/engine/front-text.ts';
import { rowsOf } from '@knightlife/searches/rows/engine/rows.fixture.ts';
import { runFrontUnit } from '@knightlife/searches/rows/engine/run-front-unit.ts';
import { stripOf } from '@knightlife/searches/rows/engine/strip.ts';
import { Turns } from '@knightlife/searches/rows/engine/turns.ts';
import { frontSpec } from '@knightlife/searches/rows/spec.ts';
import { questionOf } from '@knightlife/searches/rows/terms.ts';
import { expect, test } from 'vitest';
import { oscillator } from './search.fixture.ts';

// No search of these sizes would end, so each is given its layers, and has to see that they end.
test.each([
  [11, 'half-turn', 'xp11_14bai9aq4g'],
  [13, 'half-turn', 'xp13_2o54z28g58zwigc1zx201'],
  [23, 'quarter-turn', 'xp23_y0g08gi05g2wgzg4g08h1x1x3c208z02086oxgxgh20141zy01w81k091201'],
])('a period %i with a %s is finished at its middle', (period, symmetry, code) => {
  const cells = decodeApgcode(code);
  const phases = Array.from({ length: period }, (_, generation) => advance(cells, generation));
  const { x, y, width, height } = boundingBox(patternOf(phases.flat()));
  const spec = frontSpec.parse(oscillator(period, width, { symmetry }));
  const depth = Math.ceil(height / 2) + 2;
  const rowsTo = (layers) => rowsOf(spec, translate(cells, -x, -y), layers);
  const last = rowsTo(depth).slice(-period);
  const fronts = [[rowsTo(depth - 1), last, last].map(writeRows).join(';')];

  const listing = { length: height, slack: 0, scouted: 0 };
  const { found } = runFrontUnit(spec, { fronts, budget: 1e5, listing });
  expect(found).toContainEqual(expect.objectContaining({ code, length: height }));
  const turns = new Turns(stripOf(spec, 0));
  for (let layers = 1; symmetry === 'quarter-turn' && layers < depth; layers++)
    expect(turns.mayFitSquare(rowsTo(layers))).toBe(true);

  // Nor can a unit hide it by returning a front that runs past its middle.
  const claim = { ...questionOf(spec), scouted: 0, taken: fronts, maxLength: height, listed: null };
  for (const open of [[], [{ rows: writeRows(rowsTo(depth + 1)), depth: depth + 1, state: null }]])
    expect(checkClaim({ ...claim, open }, { mostNodes: 1e5 }).fault).toMatch(`a pattern of ${height} rows`);
});
