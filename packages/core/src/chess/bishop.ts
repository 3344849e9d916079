import { isOnBoard, type Square, sameSquare } from './square.ts';

/** Where the falling diagonal (x + y constant) of one square meets the rising diagonal of another. */
function crossing([fallingX, fallingY]: Square, [risingX, risingY]: Square): Square {
  const sum = fallingX + fallingY;
  const difference = risingX - risingY;
  return [(sum + difference) / 2, (sum - difference) / 2];
}

/** The squares that a bishop visits on a shortest way, both ends included; null if their colours differ. */
export function bishopPath(from: Square, to: Square): Square[] | null {
  if ((from[0] + from[1] + to[0] + to[1]) % 2 !== 0) return null;
  if (sameSquare(from, to)) return [from];
  if (Math.abs(from[0] - to[0]) === Math.abs(from[1] - to[1])) return [from, to];
  const turn = crossing(from, to);
  return [from, isOnBoard(turn) ? turn : crossing(to, from), to];
}
