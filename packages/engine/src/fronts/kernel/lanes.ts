import { type I32, i16x8, i32x4, i64x2, type V128, v128 } from '../../wasm/instructions.ts';

/** A vector cut into lanes, each of which holds one row of a different node. */
export interface Lanes {
  readonly bits: number;
  readonly count: number;
  readonly shl: (rows: V128, bits: number) => V128;
  readonly shr: (rows: V128, bits: number) => V128;
  readonly neg: (rows: V128) => V128;
  readonly eq: (a: V128, b: V128) => V128;
  readonly bitmask: (rows: V128) => I32;
}

/** The most lanes that hold rows of this many bits. */
export function lanesFor(rowBits: number): Lanes {
  if (rowBits <= 16) return { bits: 16, count: 8, ...i16x8 };
  return rowBits <= 32 ? { bits: 32, count: 4, ...i32x4 } : { bits: 64, count: 2, ...i64x2 };
}

const BYTES = Array.from({ length: 16 }, (_, byte) => byte);

/** One bit set, the same in every lane. */
export function columnMask({ bits }: Lanes, x: number): V128 {
  return v128.constant(BYTES.map((byte) => (byte % (bits / 8) === x >> 3 ? 1 << (x % 8) : 0)));
}

/** The lanes of one half of `a` and of `b`, in turn. */
export function interleave({ bits }: Lanes, a: V128, b: V128, half: number): V128 {
  const size = bits / 8;
  const sourceOf = (byte: number): number => {
    const lane = Math.floor(byte / size);
    return 16 * (lane % 2) + 8 * half + size * (lane >> 1) + (byte % size);
  };
  return v128.shuffle(a, b, BYTES.map(sourceOf));
}

const REVERSED_NIBBLES = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];

/** Each lane's bits in the opposite order. */
export function reverseBits({ bits }: Lanes, rows: V128): V128 {
  const lookUp = (nibbles: V128, factor: number): V128 =>
    v128.swizzle(
      v128.constant(REVERSED_NIBBLES.map((nibble) => nibble * factor)),
      v128.and(nibbles, v128.constant(BYTES.map(() => 15))),
    );
  const reversedBytes = v128.or(lookUp(rows, 16), lookUp(i16x8.shr(rows, 4), 1));
  return v128.swizzle(reversedBytes, v128.constant(BYTES.map((byte) => byte ^ (bits / 8 - 1))));
}
