const FIRST_ROOM = 64;

/** The hash of a code, from that of all but its last character. That of no characters is 0. */
export function hashWith(hash: number, character: number): number {
  const mixed = Math.imul(hash ^ character, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

export function hashOf(text: string, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = hashWith(hash, text.charCodeAt(at));
  return hash;
}

/**
 * Numbers apgcodes from 1, as they are added. Unlike a Map, it gives the garbage collector nothing to
 * visit. A code may be given as a part of a longer text.
 */
export class CodeTable {
  /** The codes, end to end: number n lies from `ends[n - 1]` to `ends[n]`. */
  #text = Buffer.alloc(16 * FIRST_ROOM);
  #ends = new Uint32Array(FIRST_ROOM);
  #hashes = new Int32Array(FIRST_ROOM);
  /** A hash table of numbers, at most half full. */
  #slots = new Uint32Array(2 * FIRST_ROOM);
  size = 0;

  get textBytes(): number {
    return this.#ends[this.size]!;
  }

  /** 0 if the code has no number. */
  find(
    text: string,
    start: number = 0,
    end: number = text.length,
    hash: number = hashOf(text, start, end),
  ): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const number = slots[slot]!;
      if (number === 0 || (this.#hashes[number] === hash && this.#spells(number, text, start, end)))
        return number;
    }
  }

  /** Gives the number that the code has, or else the next. */
  add(
    text: string,
    start: number = 0,
    end: number = text.length,
    hash: number = hashOf(text, start, end),
  ): number {
    const known = this.find(text, start, end, hash);
    if (known) return known;
    const offset = this.textBytes - start;
    if (this.size + 1 === this.#ends.length) this.#doubleRoom();
    if (offset + end > this.#text.length)
      this.#text = Buffer.concat([this.#text], Math.ceil(1.5 * (offset + end)));
    const own = this.#text;
    const number = ++this.size;
    for (let at = start; at < end; at++) own[offset + at] = text.charCodeAt(at);
    this.#ends[number] = offset + end;
    this.#hashes[number] = hash;
    this.#place(number);
    return number;
  }

  codeOf(number: number): string {
    return this.#text.toString('latin1', this.#ends[number - 1], this.#ends[number]);
  }

  /** In order of code. */
  compare(a: number, b: number): number {
    const text = this.#text;
    const endA = this.#ends[a]!;
    const endB = this.#ends[b]!;
    let atA = this.#ends[a - 1]!;
    let atB = this.#ends[b - 1]!;
    for (; atA < endA && atB < endB; atA++, atB++)
      if (text[atA] !== text[atB]) return text[atA]! - text[atB]!;
    return endA - atA - (endB - atB);
  }

  #spells(number: number, text: string, start: number, end: number): boolean {
    const own = this.#text;
    const offset = this.#ends[number - 1]! - start;
    if (this.#ends[number] !== offset + end) return false;
    for (let at = start; at < end; at++) if (own[offset + at] !== text.charCodeAt(at)) return false;
    return true;
  }

  #place(number: number): void {
    const mask = this.#slots.length - 1;
    let slot = this.#hashes[number]! & mask;
    while (this.#slots[slot] !== 0) slot = (slot + 1) & mask;
    this.#slots[slot] = number;
  }

  #doubleRoom(): void {
    const [ends, hashes] = [this.#ends, this.#hashes];
    (this.#ends = new Uint32Array(2 * ends.length)).set(ends);
    (this.#hashes = new Int32Array(2 * hashes.length)).set(hashes);
    this.#slots = new Uint32Array(2 * this.#slots.length);
    for (let number = 1; number <= this.size; number++) this.#place(number);
  }
}
