import { FLAGS } from './kernel/node-layout.ts';
import type { NodeStack, OpenRows } from './kernel/node-stack.ts';
import type { LayerTree } from './layer-tree.ts';
import { unpackRow } from './packed-rows.ts';
import { chosenLayersOf, type Strip } from './strip.ts';

export interface Leftover {
  readonly front: number;
  readonly started: OpenRows;
}

/** The top node alone, and then the nodes of each branch that forks from its line, from the latest fork back. */
function branchesOf(stack: NodeStack): number[][] {
  const branches: number[][] = [];
  let branch: number[] = [];
  let earliest = Infinity;
  for (let place = stack.size - 1; place >= 0; place--) {
    const node = stack.nodeAt(place);
    if (!stack.hasFlag(node, FLAGS.isDropped)) branch.push(node);
    if (stack.forkOf(node) >= earliest) continue;
    earliest = stack.forkOf(node);
    if (branch.length > 0) branches.push(branch);
    branch = [];
  }
  return branch.length > 0 ? [...branches, branch] : branches;
}

/** All that the nodes agree on. Whatever can grow from one of them can grow from this. */
function join(strip: Strip, stack: NodeStack, tree: LayerTree, nodes: readonly number[]): Leftover {
  const { layout } = stack;
  const front = nodes.reduce(
    (common, node) => tree.commonStart(common, stack.frontOf(node)),
    stack.frontOf(nodes[0]!),
  );
  const layers = chosenLayersOf(strip);
  const live = new Uint8Array(layers * layout.layerBytes).fill(0xff);
  const maybe = new Uint8Array(live.length);
  const include = (layer: number, bytes: Uint8Array, liveAt: number, maybeAt: number): void => {
    for (let at = 0; at < layout.layerBytes; at++) {
      live[layer * layout.layerBytes + at]! &= bytes[liveAt + at]!;
      maybe[layer * layout.layerBytes + at]! |= bytes[maybeAt + at]!;
    }
  };
  for (const node of nodes) {
    const own = stack.frontOf(node);
    const lead = tree.depths[own]! - tree.depths[front]!;
    for (let layer = layers - 1, start = own; layer >= 0; layer--) {
      if (layer >= lead) {
        const inWindow = node + (layer - lead) * layout.layerBytes;
        include(layer, stack.bytes, inWindow + layout.live, inWindow + layout.maybe);
      } else {
        start = tree.startOf(start, tree.depths[front]! + layer + 1);
        include(layer, tree.layers, start * layout.layerBytes, start * layout.layerBytes);
      }
    }
  }
  const rowsOf = (bytes: Uint8Array): number[] => strip.choices.map((row) => unpackRow(strip, bytes, 0, row));
  return { front, started: { live: rowsOf(live), maybe: rowsOf(maybe) } };
}

/**
 * What is left to do on the stack, as a few fronts, the shortest first. Working many lanes leaves thousands of
 * nodes, but those below the top one were only begun while it was under way. Joining them again undoes at most a
 * batch for each of its choices.
 */
export function leftoversOf(strip: Strip, stack: NodeStack, tree: LayerTree): Leftover[] {
  return branchesOf(stack)
    .map((nodes) => join(strip, stack, tree, nodes))
    .reverse();
}
