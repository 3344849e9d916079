import { type FrontResult, type FrontSpec, type FrontUnit, velocityOf } from '@knightlife/protocol';
import { keepRecent } from '../recent.ts';
import { Exploration, type Workspace } from './exploration.ts';
import { NodeStack } from './kernel/node-stack.ts';
import { LayerTree } from './layer-tree.ts';
import { stripOf } from './strip.ts';

const workspaceFor = keepRecent(
  3,
  (spec) => JSON.stringify([spec.rule, velocityOf(spec), spec.width, spec.symmetry]),
  (spec: FrontSpec): Workspace => {
    const strip = stripOf(spec);
    return { strip, stack: new NodeStack(strip), tree: new LayerTree(strip) };
  },
);

/** Extends the unit's fronts until its budget is spent. The result depends on the spec and the unit alone. */
export function runFrontUnit(spec: FrontSpec, unit: FrontUnit): FrontResult {
  return new Exploration(workspaceFor(spec), spec, unit).run();
}
