import { type BoardShape, LARGE, MEDIUM, SMALL, VECTOR_BYTES } from '../circuit/board-shape.ts';
import { MemoryPlan } from '../wasm/module.ts';

// Where everything lies in the board kernel's memory, which never grows. All numbers are bytes.

const plan = new MemoryPlan();

/** Generations 0 to `generations`, after a spare one. */
function reserveHistory(generations: number, stride: number): number {
  return plan.reserve((generations + 2) * stride) + stride;
}

/** A board that runs one seed at a time. Each generation is followed by its digest. */
export interface Rung {
  readonly board: BoardShape;
  readonly generations: number;
  readonly stride: number;
  readonly history: number;
  readonly margin: number;
  /** Where a run leaves its outcome: 0 if the seed died, else its period, or `UNSETTLED`. */
  readonly outcome: number;
}

export const UNSETTLED = -1;

function rung(board: BoardShape, generations: number): Rung {
  const stride = board.bytes + VECTOR_BYTES;
  const history = reserveHistory(generations, stride);
  return { board, generations, stride, history, margin: plan.reserve(board.bytes), outcome: plan.reserve(4) };
}

export const MEDIUM_RUNG = rung(MEDIUM, 1024);
export const LARGE_RUNG = rung(LARGE, 2048);

const WAVE_SLOTS = 512;
const WAVE_GENERATIONS = 48;
/** Not a multiple of 4096, so that one seed's generations do not compete for one set of the cache. */
const WAVE_STRIDE = WAVE_SLOTS * SMALL.bytes + 17 * 64;

/** Many seeds on small boards, run side by side. A seed's `slot` is its offset within a generation. */
export const WAVE = {
  slots: WAVE_SLOTS,
  generations: WAVE_GENERATIONS,
  stride: WAVE_STRIDE,
  history: reserveHistory(WAVE_GENERATIONS, WAVE_STRIDE),
  margin: plan.reserve(SMALL.bytes),
  /** The fields of each seed, at these addresses plus its slot. */
  ...fieldsAt(plan.reserve(WAVE_SLOTS * SMALL.bytes), { rank: 0, generation: 8, period: 12 }),
  /** Lists of slots. */
  running: plan.reserve(4 * WAVE_SLOTS),
  settled: plan.reserve(4 * WAVE_SLOTS),
  escaped: plan.reserve(4 * WAVE_SLOTS),
  /** A block of a box is one `outer` board joined with each of the `inner` ones. */
  outer: plan.reserve(SMALL.bytes),
  inner: plan.reserve(256 * SMALL.bytes),
};

const ASH_TABLE_BITS = 18;
const ASH_RECENT_BITS = 12;
const ASH_ENTRY_BYTES = 48;

/** The patterns in which the wave's seeds ended, and how many did so since the last flush. */
export const ASH = {
  /** A hash table of patterns up to orientation. An entry starts with its board, which is empty if it is free. */
  tableBits: ASH_TABLE_BITS,
  table: plan.reserve(2 ** ASH_TABLE_BITS * ASH_ENTRY_BYTES),
  tableEnd: plan.bytes,
  entryBytes: ASH_ENTRY_BYTES,
  fields: { count: 32, rank: 40 },
  entries: plan.reserve(4),
  /** A small cache from a pattern as it lies to the address of its entry. */
  recentBits: ASH_RECENT_BITS,
  recentPatterns: plan.reserve(2 ** ASH_RECENT_BITS * SMALL.bytes),
  recentEntries: plan.reserve(2 ** ASH_RECENT_BITS * 4),
  /** The addresses of the entries whose count is not 0. */
  counted: plan.reserve(2 ** ASH_TABLE_BITS * 4),
  countedSize: plan.reserve(4),
  scratch: plan.reserve(SMALL.bytes),
  /** The bytes 0 to 31. */
  ramp: plan.reserve(32),
};

/** The totals of the seeds that settled on a board. Each field takes 8 bytes. */
export const TOTALS = {
  ...fieldsAt(plan.reserve(32), { residue: 0, lifespanSum: 8, longest: 16, longestRank: 24 }),
  /** Seeds by outcome. */
  counts: plan.reserve(8 * (LARGE_RUNG.generations + 1)),
  end: plan.bytes,
};

export const MEMORY_BYTES = plan.bytes;

function fieldsAt<Name extends string>(address: number, offsets: Record<Name, number>): Record<Name, number> {
  const entries = Object.entries<number>(offsets).map(([name, offset]) => [name, address + offset]);
  return Object.fromEntries(entries) as Record<Name, number>;
}
