import { boundingBox, type Cell, type Pattern } from '../pattern.ts';
import type { Symmetry } from '../symmetry.ts';
import { hasCell } from './subpattern.ts';

/** Catagolue's name for all the symmetry that the cells have, as they stand. */
export function symmetryOf(pattern: Pattern): Symmetry {
  const { x: left, y: top, width, height } = boundingBox(pattern);
  const [right, bottom] = [width - 1, height - 1];
  const keeps = (move: (x: number, y: number) => Cell): boolean =>
    pattern.every((cell) => {
      const [x, y] = move(cell[0] - left, cell[1] - top);
      return hasCell(pattern, [x + left, y + top]);
    });
  const mirrorsColumns = keeps((x, y) => [right - x, y]);
  const mirrorsRows = keeps((x, y) => [x, bottom - y]);
  const hasDiagonal =
    width === height && (keeps((x, y) => [y, x]) || keeps((x, y) => [right - y, right - x]));
  const turnsHalf = mirrorsColumns ? mirrorsRows : keeps((x, y) => [right - x, bottom - y]);

  if (!turnsHalf) {
    if (mirrorsColumns || mirrorsRows) return (mirrorsColumns ? width : height) % 2 === 1 ? 'D2_+1' : 'D2_+2';
    return hasDiagonal ? 'D2_x' : 'C1';
  }
  const squareCentre = width % 2 === 1 ? 1 : 4;
  const centre = width % 2 === height % 2 ? squareCentre : 2;
  if (mirrorsColumns) return hasDiagonal ? `D8_${squareCentre}` : `D4_+${centre}`;
  if (hasDiagonal) return `D4_x${squareCentre}`;
  return width === height && keeps((x, y) => [right - y, x]) ? `C4_${squareCentre}` : `C2_${centre}`;
}
