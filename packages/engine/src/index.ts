export { runSeedUnit } from './census/run-seed-unit.ts';
export { openFastUniverse } from './plane/fast-universe.ts';
export { runUnit } from './run-unit.ts';
export { runFrontUnit } from './fronts/run-front-unit.ts';
