// The pieces of WebAssembly's binary format: https://webassembly.github.io/spec/core/binary/

/** Nested freely while code is built, and flattened once at the end. */
export type Bytes = number | readonly Bytes[];

export const TYPE_CODES = { i32: 0x7f, i64: 0x7e, f64: 0x7c, v128: 0x7b } as const;
export type ValueType = keyof typeof TYPE_CODES;

export function flatten(bytes: Bytes, into: number[] = []): number[] {
  if (typeof bytes === 'number') into.push(bytes);
  else for (const part of bytes) flatten(part, into);
  return into;
}

/** LEB128. */
export function unsigned(value: number): Bytes {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

/** Signed LEB128. */
export function signed(value: bigint): Bytes {
  const low = Number(value & 0x7fn);
  return value >= -0x40n && value < 0x40n ? low : [low | 0x80, signed(value >> 7n)];
}

export function list(items: readonly Bytes[]): Bytes {
  return [unsigned(items.length), items];
}

export function sized(bytes: Bytes): Bytes {
  return list(flatten(bytes));
}

export function text(name: string): Bytes {
  return list([...new TextEncoder().encode(name)]);
}
