import { MemoryPlan } from '../../wasm/module.ts';
import { LANES, type NodeLayout } from './node-layout.ts';

const MOST_NODES = 32_768;
const STACK_BYTES = 32 * 2 ** 20;

/** The fields of an equation's record. Words hold the addresses of slices, or counts; `tight` is a slice. */
export const EQUATION = {
  neighbours: 0,
  cell: 32,
  next: 36,
  inStrip: 40,
  open: 44,
  tight: 48,
  bytes: 64,
} as const;

/** The fields of the record of a cell that may be chosen. Those from `inRunning` on are slices. */
export const CANDIDATE = {
  neighbours: 0,
  parent: 32,
  cell: 36,
  allowed: 40,
  priority: 44,
  inRunning: 48,
  score: 64,
  bytes: 144,
} as const;

/** Addresses in the kernel's memory. A slice is a vector that holds the same bit of each node of a batch. */
export interface MemoryMap {
  /** A word: the end of the list at `full`. */
  readonly fullEnd: number;
  /** A slice of all ones. */
  readonly all: number;
  /** Eight vectors that are written and never read. */
  readonly scratch: number;
  /** Slices: the nodes in conflict, and those that had an open cell in layer 0 before the last sweep. */
  readonly conflict: number;
  readonly unfilled: number;
  /** A slice for each cell of the window. The one just before them is that of `OUTSIDE`, and always empty. */
  readonly live: number;
  /** From a cell's live slice to its maybe slice. */
  readonly toMaybe: number;
  readonly flags: number;
  /** The batch on its way to and from slices: for each byte of a node, 8 vectors of 16 nodes. */
  readonly columns: number;
  /** The batch as nodes again. */
  readonly swept: number;
  readonly equations: number;
  readonly equationsEnd: number;
  readonly candidates: number;
  readonly candidatesEnd: number;
  /** The addresses of the nodes that the last batch left with layer 0 decided and checked. */
  readonly full: number;
  readonly stack: number;
  readonly stackLimit: number;
  readonly bytes: number;
}

export function memoryMapOf(layout: NodeLayout, equationCount: number, candidateCount: number): MemoryMap {
  const plan = new MemoryPlan();
  const batchBytes = LANES * layout.bytes;
  const toMaybe = 16 * (8 * layout.maybe + 1);
  const live = plan.reserve(2 * toMaybe + 8 * 16) + 16;
  const [columns, swept] = [plan.reserve(batchBytes), plan.reserve(batchBytes + layout.bytes)];
  const equations = plan.reserve(equationCount * EQUATION.bytes);
  const candidates = plan.reserve(candidateCount * CANDIDATE.bytes);
  const full = plan.reserve(4 * (LANES + 1));
  const room = Math.min(MOST_NODES, Math.floor(STACK_BYTES / layout.bytes)) * layout.bytes;
  const stack = plan.reserve(room + 3 * batchBytes);
  return {
    fullEnd: plan.reserve(4),
    all: plan.reserve(16),
    scratch: plan.reserve(8 * 16),
    conflict: plan.reserve(16),
    unfilled: plan.reserve(16),
    live,
    toMaybe,
    flags: live + 2 * toMaybe - 16,
    columns,
    swept,
    equations,
    equationsEnd: equations + equationCount * EQUATION.bytes,
    candidates,
    candidatesEnd: candidates + candidateCount * CANDIDATE.bytes,
    full,
    stack,
    stackLimit: stack + room,
    bytes: plan.bytes,
  };
}
