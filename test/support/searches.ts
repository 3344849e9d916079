// The searches of the cluster and fault tests. Their totals and verdicts come from an independent native program.

export const BOX = ['box', '5x4'];
export const BOX_TOTALS = {
  state: 'done',
  seeds: 233_185,
  died: 142_241,
  byPeriod: { 1: 84_180, 2: 5620, 3: 1, 4: 531, 6: 609, 10: 3 },
  unresolved: 0,
  lifespanSum: 998_746,
  longest: { lifespan: 71 },
};
/** Some sixty units, for a fault to land among. */
export const BOX_IN_PIECES = [...BOX, '--unit-size', '20000'];

export const LARGE_BOX = ['box', '6x4'];
export const LARGE_BOX_TOTALS = {
  state: 'done',
  seeds: 3_872_481,
  died: 2_104_197,
  byPeriod: { 1: 1_642_509, 2: 102_505, 3: 17, 4: 10_790, 6: 12_340, 8: 3, 10: 120 },
  unresolved: 0,
  lifespanSum: 21_148_298,
  longest: { lifespan: 290 },
};

export const GLIDER = ['glider', '--velocity', 'c/1', '--width', '22', '--symmetry', 'mirror'];
export const NO_GLIDER = ['glider', '--velocity', 'c/2', '--width', '10'];
