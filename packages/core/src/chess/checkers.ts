// These judge answers by other methods than the solvers use, so that one mistake cannot hide in both.
import { ALL_SQUARES, includesSquare, isOnBoard, type Square, sameSquare } from './square.ts';

function isBishopMove(from: Square, to: Square): boolean {
  return from[0] !== to[0] && Math.abs(from[0] - to[0]) === Math.abs(from[1] - to[1]) && isOnBoard(to);
}

/** By breadth-first search; null if the bishop never gets there. */
function fewestMoves(from: Square, to: Square): number | null {
  let reached: readonly Square[] = [from];
  let unseen = ALL_SQUARES.filter((square) => !sameSquare(square, from));
  for (let moves = 0; reached.length > 0; moves++) {
    if (includesSquare(reached, to)) return moves;
    reached = unseen.filter((square) => reached.some((start) => isBishopMove(start, square)));
    unseen = unseen.filter((square) => !reached.includes(square));
  }
  return null;
}

/** Whether `answer` is a legal way with the fewest moves, or is null when there is no way. */
export function isShortestBishopPath(from: Square, to: Square, answer: readonly Square[] | null): boolean {
  const moves = fewestMoves(from, to);
  if (moves === null || answer === null) return moves === null && answer === null;
  return (
    answer.length === moves + 1 &&
    sameSquare(answer[0]!, from) &&
    sameSquare(answer[moves]!, to) &&
    answer.slice(1).every((square, index) => isBishopMove(answer[index]!, square))
  );
}

function attacks(queen: Square, king: Square, queens: readonly Square[]): boolean {
  const rows = queen[0] - king[0];
  const columns = queen[1] - king[1];
  const isBetween = ([row, column]: Square): boolean =>
    (row - king[0]) * columns === (column - king[1]) * rows &&
    (row - king[0]) * (row - queen[0]) + (column - king[1]) * (column - queen[1]) < 0;
  return (rows === 0 || columns === 0 || rows ** 2 === columns ** 2) && !queens.some(isBetween);
}

/** Whether `answer` lists once each, in any order, the queens in line with the king that no other blocks. */
export function areAttackingQueens(
  queens: readonly Square[],
  king: Square,
  answer: readonly Square[],
): boolean {
  const attackers = queens.filter((queen) => attacks(queen, king, queens));
  return answer.length === attackers.length && attackers.every((queen) => includesSquare(answer, queen));
}
