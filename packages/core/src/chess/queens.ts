import { NEIGHBOURS } from '../rule.ts';
import { includesSquare, isOnBoard, type Square } from './square.ts';

/** The first queen on each of the eight lines from the king, in the order of `queens`. */
export function attackingQueens(queens: readonly Square[], king: Square): Square[] {
  const lineEnds = NEIGHBOURS.moore.map(([down, across]) => {
    let square = king;
    do square = [square[0] + down, square[1] + across];
    while (isOnBoard(square) && !includesSquare(queens, square));
    return square;
  });
  return queens.filter((queen) => includesSquare(lineEnds, queen));
}
