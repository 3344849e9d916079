import { SHEAF } from '../boards/memory-map.ts';
import { SMALL, VECTOR_BYTES } from '../circuit/board-shape.ts';
import type { Body } from '../wasm/body.ts';
import { type I32, i16x8, i32, type V128, v128 } from '../wasm/instructions.ts';

// From a sheaf to one small board for each seed: four bit matrices of 128 cells by 128 seeds, transposed.

const BYTES = [...Array(VECTOR_BYTES).keys()];
const MATRIX_BYTES = 128 * VECTOR_BYTES;

/** The bytes of `SHEAF.swapMasks`, one vector of each: the low 1, 2 and 4 bits of every 2, 4 and 8. */
export const SWAP_MASKS = [0x55, 0x33, 0x0f];

/** Within each byte position: bit k of vector i becomes bit i of vector k. */
function transposeBits(body: Body, eight: readonly V128[]): V128[] {
  const rows = eight.map((row): V128 => body.local(row));
  SWAP_MASKS.forEach((_, round) => {
    const distance = 2 ** round;
    const mask = body.local(v128.load(0, SHEAF.swapMasks + round * VECTOR_BYTES));
    for (let low = 0; low < 8; low++) {
      if (low & distance) continue;
      const swap = body.local(
        v128.and(v128.xor(i16x8.shr(rows[low]!, distance), rows[low + distance]!), mask),
      );
      rows[low] = body.local(v128.xor(rows[low]!, i16x8.shl(swap, distance)));
      rows[low + distance] = body.local(v128.xor(rows[low + distance]!, swap));
    }
  });
  return rows;
}

function interleave(body: Body, a: V128, b: V128): V128[] {
  return [0, 8].map((first) =>
    body.local(
      v128.shuffle(
        a,
        b,
        BYTES.map((i) => first + (i >> 1) + 16 * (i & 1)),
      ),
    ),
  );
}

/** Two perfect shuffles of the bytes of 16 vectors. Four of them make a transposition. */
function shuffleTwice(body: Body, from: I32, to: I32, toStride: number): void {
  for (let i = 0; i < 4; i++) {
    const [a, b] = [i, i + 4].map((row) =>
      interleave(
        body,
        body.local(v128.load(from, row * VECTOR_BYTES)),
        body.local(v128.load(from, (row + 8) * VECTOR_BYTES)),
      ),
    );
    const rows = [0, 1].flatMap((half) => interleave(body, a![half]!, b![half]!));
    body.do(...rows.map((row, k) => v128.store(to, (4 * i + k) * toStride, row)));
  }
}

/** Writes the sheaf's seeds as the boards from address `boards` on, and leaves the sheaf empty. */
export function transposeSheaf(body: Body, sheaf: I32, boards: I32): void {
  body.for(0, SHEAF.cellBytes, VECTOR_BYTES, (half) => {
    body.for(0, SMALL.bytes, VECTOR_BYTES, (vector) => {
      body.for(0, VECTOR_BYTES, 1, (byte) => {
        const offset = i32.load(i32.mul(i32.add(vector, byte), 8 * 4), SHEAF.cellOffsets);
        const first = body.local(i32.add(sheaf, half, offset));
        const offsets = Array.from({ length: 8 }, (_, cell) => cell * SHEAF.cellBytes);
        const rows = transposeBits(
          body,
          offsets.map((at) => v128.load(first, at)),
        );
        const target = body.local(i32.mul(byte, VECTOR_BYTES));
        body.do(
          ...rows.map((row, seed) => v128.store(target, SHEAF.matrix + seed * 16 * VECTOR_BYTES, row)),
          ...offsets.map((at) => v128.store(first, at, v128.zero)),
        );
      });
      // Vector 16 k + b of the matrix now holds, in its byte j, byte b of the board of seed 8 j + k.
      body.for(0, 8, 1, (k) => {
        const firstSeed = i32.add(i32.mul(half, 8), k);
        const halfway = body.local(SHEAF.matrix + MATRIX_BYTES);
        shuffleTwice(
          body,
          body.local(i32.add(i32.mul(k, 16 * VECTOR_BYTES), SHEAF.matrix)),
          halfway,
          VECTOR_BYTES,
        );
        shuffleTwice(
          body,
          halfway,
          body.local(i32.add(boards, i32.mul(firstSeed, SMALL.bytes), vector)),
          8 * SMALL.bytes,
        );
      });
    });
  });
}
