import { expect, test } from 'vitest';
import { readRle } from '../formats/rle-text.ts';
import { ORIENTATIONS, orient } from '../orientation.ts';
import { SYMMETRIES } from '../symmetry.ts';
import { symmetryOf } from './symmetry-of.ts';

const EXAMPLES = {
  C1: 'b2o$2o$bo!',
  C2_1: '2o$bo$b2o!',
  C2_2: '2o$b2o!',
  C2_4: '3o$b3o!',
  'D2_+1': '3o$bo!',
  'D2_+2': '4o$b2o!',
  D2_x: '2o$obo$bo!',
  C4_1: 'bo$bob2o$2bo$2obo$3bo!',
  C4_4: 'bo$3bo$o$2bo!',
  'D4_+1': '3o!',
  'D4_+2': 'b2o$o2bo$b2o!',
  'D4_+4': '4o$4o!',
  D4_x1: '2o$obo$b2o!',
  D4_x4: 'o$bo!',
  D8_1: 'bo$obo$bo!',
  D8_4: '2o$2o!',
};

test.each(SYMMETRIES)('names %s in every orientation', (symmetry) => {
  for (const orientation of ORIENTATIONS) {
    expect(symmetryOf(orient(readRle(EXAMPLES[symmetry]), orientation))).toBe(symmetry);
  }
});
