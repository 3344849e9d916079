import type { Cell, Pattern } from '../pattern.ts';

/** The cells of an RLE text that `writeRle` wrote. */
export function readRle(text: string): Pattern {
  const cells: Cell[] = [];
  let x = 0;
  let y = 0;
  for (const [, digits, tag] of text.replace(/^[#x].*$/gm, '').matchAll(/(\d*)([bo$])/g)) {
    const length = Number(digits || 1);
    if (tag === 'o') for (let i = 0; i < length; i++) cells.push([x + i, y]);
    if (tag === '$') y += length;
    x = tag === '$' ? 0 : x + length;
  }
  return cells;
}
