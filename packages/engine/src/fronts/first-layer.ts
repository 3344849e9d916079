import type { OpenRows } from './kernel/node-stack.ts';
import { lagOf, mirrorRow, type Strip } from './strip.ts';

/**
 * Whether a pattern that starts with this layer is the one, among its copies, that the search follows.
 *
 * Each pattern starts in layer 0. One that does not move sideways also fits the strip when it is mirrored, or
 * started from another generation. So its foremost row can be put in phase 0, and of the copies that still have
 * their foremost row there, only those with the greatest first layer are needed.
 */
export function isLeadingCopy(strip: Strip, layer: readonly number[]): boolean {
  if (strip.velocity.sideways > 0) return layer.some((row) => row > 0);
  if (layer[0] === 0) return false;
  const { phases, symmetry } = strip;
  const isGreater = (start: number, isMirrored: boolean): boolean => {
    for (let phase = 0; phase < phases; phase++) {
      const row = layer[(start + phase) % phases]!;
      const hasGlided = symmetry === 'glide' && start + phase >= phases;
      const copy = isMirrored === hasGlided ? row : mirrorRow(strip, row);
      if (copy !== layer[phase]) return copy > layer[phase]!;
    }
    return false;
  };
  for (let start = 0; start < phases; start++) {
    if (lagOf(strip, start) === 0 && (isGreater(start, false) || isGreater(start, true))) return false;
  }
  return true;
}

/**
 * Starts that between them hold every leading copy, so that most others are never made: one for each place of the
 * foremost row's highest cell. A row with a cell nearer to the low edge than that is less than its mirror image.
 */
export function firstLayers({ velocity, symmetry, columns }: Strip): (OpenRows | null)[] {
  if (velocity.sideways > 0) return [null];
  return [...Array(columns).keys()].flatMap((highest) => {
    const lowest = symmetry === 'mirror' ? 0 : columns - 1 - highest;
    if (lowest > highest) return [];
    return { live: [2 ** highest], maybe: [2 ** (highest + 1) - 2 ** lowest] };
  });
}
