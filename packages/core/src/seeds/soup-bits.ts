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
  const state = new Int32Array(4);

  function draw(): number {
    const [a, b, c] = [state[0]!, state[1]!, state[2]!];
    const result = (a + b + state[3]!++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return result;
  }

  /** Compares 32 random fractions with the density, one binary digit at a time, until all are decided. */
  function drawWord(): number {
    let live = 0;
    let undecided = -1;
    for (let digits = density; undecided !== 0 && digits > 0; ) {
      const isOne = digits >= 0.5;
      const decided = undecided & draw();
      if (isOne) live |= decided;
      undecided ^= decided;
      digits = 2 * digits - (isOne ? 1 : 0);
    }
    return live;
  }

  return (rank, words) => {
    state[0] = key[0]!;
    state[1] = key[1]! ^ scramble(rank >>> 0);
    state[2] = key[2]! ^ scramble(Math.floor(rank / 2 ** 32));
    state[3] = 1;
    for (let i = 0; i < WARM_UP_DRAWS; i++) draw();
    for (let i = 0; i < words.length; i++) words[i] = drawWord();
  };
}
