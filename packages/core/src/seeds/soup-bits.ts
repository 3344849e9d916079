/** MurmurHash3's finaliser: a bijection on 32 bits in which every bit affects every other. */
function scramble(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

function hashText(text: string, salt: number): number {
  let hash = scramble(salt);
  for (let i = 0; i < text.length; i++) hash = scramble((hash + 0x9e3779b9) ^ text.charCodeAt(i));
  return hash;
}

const WARM_UP_DRAWS = 12;

/**
 * Returns a function that fills `words` with the random bits of the soup at a rank, each bit set with
 * probability `density`. The generator is Chris Doty-Humphrey's sfc32, started afresh for every rank.
 * Stored searches name their soups by rank alone, so these bits can never change.
 */
export function soupBits(seed: string, density: number): (rank: number, words: Int32Array) => void {
  const key = Int32Array.of(hashText(seed, 1), hashText(seed, 2), hashText(seed, 3));
  // One loop over local variables, because a soup takes only microseconds to run.
  return (rank, words) => {
    let a = key[0]!;
    let b = key[1]! ^ scramble(rank >>> 0);
    let c = key[2]! ^ scramble(Math.floor(rank / 2 ** 32));
    let live = 0;
    let undecided = -1;
    let digits = density;
    for (let counter = 1, filled = 0; filled < words.length; counter++) {
      const draw = (a + b + counter) | 0;
      a = b ^ (b >>> 9);
      b = (c + (c << 3)) | 0;
      c = (((c << 21) | (c >>> 11)) + draw) | 0;
      if (counter <= WARM_UP_DRAWS) continue;

      // Compares 32 random fractions with the density, one binary digit at a time, until all are decided.
      const isOne = digits >= 0.5;
      if (isOne) live |= undecided & draw;
      undecided &= ~draw;
      digits = 2 * digits - (isOne ? 1 : 0);
      if (undecided !== 0 && digits > 0) continue;
      words[filled++] = live;
      live = 0;
      undecided = -1;
      digits = density;
    }
  };
}
