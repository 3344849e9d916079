import { BOARD_SIZE } from './square.ts';

export interface ChessTextOptions {
  /** Draw each answer on a board, under its line. */
  readonly board?: boolean;
  /** Names the file in errors. */
  readonly source?: string;
}

/** A board with one character for each row and column label, and `markAt` (row, column) or a dot on each square. */
export function drawBoard(
  rowLabels: string,
  columnLabels: string,
  markAt: (row: number, column: number) => string | null,
): string {
  const indices = Array.from({ length: BOARD_SIZE }, (_, index) => index);
  const rows = indices.map((row) => [
    rowLabels[row],
    '',
    ...indices.map((column) => markAt(row, column) ?? '.'),
  ]);
  return [...rows, [' ', '', ...columnLabels.split('')]].map((row) => `${row.join(' ')}\n`).join('');
}
