// Goes on from the front half of each glider of the atlas, until some glider is complete.
import { ok } from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { figure, KNIGHT_LIFE, parseVelocity, writeRle } from '@knightlife/core';
import { frontHalfOf, HALVES } from '../test/rows/halves.fixture.ts';
import { tempFolder } from '../test/support/index.ts';
import { type Figure, measure, searchArguments } from './measure.ts';

export async function* halves(): AsyncGenerator<Figure> {
  for (const [name, { velocity, width, symmetry = 'asymmetric', strip, keep }] of Object.entries(HALVES)) {
    const file = join(tempFolder(), 'half.rle');
    writeFileSync(file, writeRle(frontHalfOf(name), KNIGHT_LIFE));
    const flags = {
      velocity,
      width,
      symmetry,
      strip,
      from: file,
      'until-period': parseVelocity(velocity).period,
      keep,
    };
    const search = Object.entries(flags).flatMap(([flag, value]) => (value ? [`--${flag}`, `${value}`] : []));
    const { stdout, cpuSeconds } = await measure(process.execPath, searchArguments(['glider', ...search]));
    const { verdict, nodes, patterns } = JSON.parse(stdout);
    ok(verdict === 'found', `the front half of ${name} was not completed`);
    yield [
      `the front half of ${name}, at ${velocity}`,
      `${cpuSeconds.toFixed(1)} s, ${figure(nodes)} nodes: a glider of ${patterns[0].population} cells`,
    ];
  }
}
