import { instantiate } from '../../wasm/module.ts';
import type { Strip } from '../strip.ts';
import { writeChoose, writeNoteUnfilled } from './choose-code.ts';
import { equationsOf } from './equations.ts';
import { EQUATION, type MemoryMap, memoryMapOf } from './memory-map.ts';
import type { NodeLayout } from './node-layout.ts';
import { writeCandidates, writeEquations } from './records.ts';
import { writeGather, writeSlice } from './slice-code.ts';
import { writeAdvance, writePushChildren } from './stack-code.ts';
import { writeSweep } from './sweep-code.ts';

export interface BatchKernel {
  readonly map: MemoryMap;
  readonly memory: ArrayBuffer;
  /** Replaces the nodes from `first` to `top` by their children, which fork at `time`, and returns the new top. */
  readonly expand: (first: number, top: number, time: number) => number;
  readonly advance: (node: number) => void;
}

export function compileKernel(strip: Strip, layout: NodeLayout): BatchKernel {
  const equations = equationsOf(strip, layout);
  const map = memoryMapOf(layout, equations.length, strip.choices.length * strip.columns);
  const { functions, memory } = instantiate(map.bytes, {
    slice: (body) => writeSlice(body, layout, map),
    sweep: (body) => writeSweep(body, strip.rule, map, false),
    lastSweep: (body) => writeSweep(body, strip.rule, map, true),
    noteUnfilled: (body) => writeNoteUnfilled(body, layout, map),
    choose: (body) => writeChoose(body, strip, map),
    gather: (body) => writeGather(body, layout, map),
    pushChildren: (body) => writePushChildren(body, layout, map),
    advance: (body) => writeAdvance(body, layout),
  });
  const words = new Int32Array(memory.buffer).fill(-1, map.all / 4, map.all / 4 + 4);
  writeEquations(words, map, layout, equations);
  writeCandidates(words, map, strip, equations);

  const { slice, sweep, noteUnfilled, lastSweep, choose, gather, pushChildren, advance } = functions;
  // Two sweeps cost less than the nodes that they save; the first gains little from the outermost layers.
  const [innerStart, innerEnd] = [equations[0]!.layer + 1, equations.at(-1)!.layer].map(
    (first) => map.equations + EQUATION.bytes * equations.findIndex(({ layer }) => layer === first),
  );
  const expand = (first: number, top: number, time: number): number => {
    slice(first, top - first);
    sweep(innerStart!, innerEnd!);
    noteUnfilled();
    lastSweep(map.equations, map.equationsEnd);
    choose();
    gather(top - first);
    return pushChildren(first, top - first, time);
  };
  return { map, memory: memory.buffer, expand, advance };
}
