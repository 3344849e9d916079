import { expect, test } from 'vitest';
import { inCheckout } from '../scripts/checkout.mjs';
import { LIBRARY_PAGE } from './support/library-example.ts';

// install.test.ts runs the page's example.
test('the built library exports exactly what docs/library.md lists', async () => {
  const library = await import(inCheckout('dist/index.js'));
  const firstCells = LIBRARY_PAGE.match(/^\| `.*?` +\|/gm).join('');
  const listed = [...firstCells.matchAll(/ `(\w+)/g)].map(([, name]) => name);
  expect(Object.keys(library).sort()).toEqual(listed.sort());
});
