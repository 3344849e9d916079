/** Catagolue's names. The digit says where the centre lies: 1 on a cell, 2 on an edge, 4 on a corner. */
// biome-ignore format: one group order a line
export const SYMMETRIES = [
  'C1',
  'C2_1', 'C2_2', 'C2_4', 'D2_+1', 'D2_+2', 'D2_x',
  'C4_1', 'C4_4', 'D4_+1', 'D4_+2', 'D4_+4', 'D4_x1', 'D4_x4',
  'D8_1', 'D8_4',
] as const;

export type Symmetry = (typeof SYMMETRIES)[number];
