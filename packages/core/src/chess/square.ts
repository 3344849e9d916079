/** Two coordinates from 0 to 7: file and rank for the bishop, row and column for the queens. */
export type Square = readonly [number, number];

export const BOARD_SIZE = 8;

export function isOnBoard(square: Square): boolean {
  return square.every(
    (coordinate) => Number.isInteger(coordinate) && coordinate >= 0 && coordinate < BOARD_SIZE,
  );
}

export function sameSquare(a: Square, b: Square): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

export function includesSquare(squares: readonly Square[], square: Square): boolean {
  return squares.some((other) => sameSquare(other, square));
}

export const ALL_SQUARES: readonly Square[] = Array.from({ length: BOARD_SIZE ** 2 }, (_, index) => [
  Math.floor(index / BOARD_SIZE),
  index % BOARD_SIZE,
]);
