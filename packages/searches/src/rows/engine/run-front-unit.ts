import { keepEngines, type Target } from '@knightlife/kernel';
import type { FrontSpec } from '../spec.ts';
import type { FrontResult, FrontUnit } from '../unit.ts';
import { Exploration, type Workspace } from './exploration.ts';
import { compileKernel } from './kernel/kernel.ts';
import { LayerTree } from './layer-tree.ts';
import { NodeStack } from './node-stack.ts';
import { inPasses } from './passes.ts';
import { SeenStates } from './seen-states.ts';
import { type Strip, stripOf } from './strip.ts';

export function openWorkspace(strip: Strip, target: Target): Workspace {
  const kernel = compileKernel(strip, target);
  return {
    strip,
    kernel,
    stack: new NodeStack(strip, kernel),
    tree: new LayerTree(strip, kernel),
    seen: new SeenStates(kernel),
  };
}

export const withWorkspace = keepEngines(3, (strip) => JSON.stringify(strip), openWorkspace);

/** Extends the unit's fronts until its budget is spent. The result depends on the spec and the unit alone. */
export function runFrontUnit(
  spec: FrontSpec,
  unit: FrontUnit,
  inspect?: (workspace: Workspace) => void,
): FrontResult {
  return withWorkspace(stripOf(spec, unit.listing?.scouted ?? 0), (workspace) =>
    inPasses(spec, unit, (pass) =>
      new Exploration(workspace, spec, pass).run(inspect && (() => inspect(workspace))),
    ),
  );
}
