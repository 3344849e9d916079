import { describe, expect, test } from 'vitest';
import known from '../../../../packages/engine/src/fronts/fixtures/gliders.json' with { type: 'json' };
import { glider, runSearch } from './front-search.fixture.ts';

describe('known verdicts', () => {
  test.each(known.filter(({ slow }) => !slow))('$rule $velocity $symmetry, width $width: $verdict', (row) => {
    const { velocity, width, rule, symmetry, verdict } = row;
    expect(runSearch(glider(velocity, width, { rule, symmetry })).verdict).toBe(verdict);
  });
});
