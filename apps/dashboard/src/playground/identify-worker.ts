import '../parts/without-eval.ts';
import { type Identification, identify, type Pattern, type Rule } from '@knightlife/core';

export interface Puzzle {
  cells: Pattern;
  rule: Rule;
}

addEventListener('message', ({ data: { cells, rule } }: MessageEvent<Puzzle>) => {
  postMessage(identify(cells, rule) satisfies Identification);
});
