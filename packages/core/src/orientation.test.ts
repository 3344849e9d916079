import { expect, test } from 'vitest';
import { GLIDER } from './known-patterns.fixture.ts';
import { ORIENTATIONS, orient } from './orientation.ts';

const images = ORIENTATIONS.map((orientation) => orient(GLIDER, orientation));

test('there are eight different orientations, the identity first', () => {
  expect(new Set(images.map(String)).size).toBe(8);
  expect(images[0]).toEqual(GLIDER);
});

test('one orientation after another is again an orientation', () => {
  for (const image of images) {
    for (const orientation of ORIENTATIONS) expect(images).toContainEqual(orient(image, orientation));
  }
});

test('no coordinate becomes negative zero', () => {
  for (const orientation of ORIENTATIONS) expect(orientation([0, 0])).toEqual([0, 0]);
});
