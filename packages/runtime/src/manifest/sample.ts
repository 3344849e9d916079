// The checks that compute: a sample of a manifest's units, run again or given to the independent checker.
import { randomInt } from 'node:crypto';
import type { Manifest } from '@knightlife/api';
import { InputError } from '@knightlife/core';
import { type Check, messageOf, type Task, type Work } from '@knightlife/protocol';
import { familyOf, type UnitClaim } from '@knightlife/searches';
import type { TaskRunner } from '@knightlife/transport';

export interface Sampling {
  pool: TaskRunner;
  /** Runs the checker elsewhere than on `pool`. It is told whose claim it is, so as not to ask that unit's worker. */
  workers?: { threads: number; check(work: Work, unit: number): Promise<string> };
  onProgress?: (check: string, fraction: number) => void;
}

/** A unit, the tasks that test it, and the judge of their outputs. */
interface Trial extends Omit<UnitClaim, 'parts'> {
  tasks(): Task[];
}

type Failure = Pick<Check, 'detail' | 'unit'>;

/** Drawn here and now, so whoever wrote the manifest cannot have known it. */
function sampleOf<Item>(items: readonly Item[], percent: number): Item[] {
  return items
    .map((item) => ({ item, order: randomInt(2 ** 47) }))
    .sort((a, b) => a.order - b.order)
    .slice(0, Math.ceil((items.length * percent) / 100))
    .map(({ item }) => item);
}

function* tasksOf(
  trials: readonly Trial[],
): Generator<{ trial: Trial; task: Task; outputs: unknown[]; count: number }> {
  for (const trial of trials) {
    const [tasks, outputs] = [trial.tasks(), []];
    for (const task of tasks) yield { trial, task, outputs, count: tasks.length };
  }
}

/** Spreads the trials' tasks over the threads, as far as the first unit that fails. */
async function firstFailure(
  name: string,
  trials: readonly Trial[],
  sampling: Sampling,
): Promise<Failure | null> {
  const { pool, workers, onProgress } = sampling;
  const tasks = tasksOf(trials);
  let failure: Failure | null = null;
  let done = 0;
  const runTasks = async (): Promise<void> => {
    for (let next; !failure && (next = tasks.next().value); ) {
      const { trial, task, outputs, count } = next;
      const { unit, label } = trial;
      const isRemote = workers && task.type === 'check';
      const ran = isRemote
        ? { output: await workers.check(task.work, unit) }
        : await pool.run(task).catch(messageOf);
      if (typeof ran === 'string') failure ??= { detail: `the unit of ${label} does not run: ${ran}` };
      else if (outputs.push(JSON.parse(ran.output)) === count) {
        const fault = trial.faultIn(outputs);
        // A worker may be wrong about another's unit too, so its word alone fails nothing.
        if (fault && isRemote) failure ??= await firstFailure(name, [trial], { pool });
        else if (fault) failure ??= { unit, detail: `the unit of ${label} ${fault}` };
      }
      onProgress?.(name, (done += 1 / count) / trials.length);
    }
  };
  await Promise.all(Array.from({ length: (workers ?? pool).threads }, runTasks));
  return failure;
}

function claimTrials(manifest: Manifest): Trial[] {
  const { spec } = manifest;
  return (familyOf(spec).claims?.(manifest) ?? []).map((claim) => ({
    ...claim,
    tasks: () => claim.parts().map((unit) => ({ type: 'check', work: { spec, unit } })),
    faultIn(outputs) {
      const fault = claim.faultIn(outputs);
      return fault && `is refuted: ${fault}`;
    },
  }));
}

function outcome(name: string, holds: string, failure: Failure | null): Check {
  return { name, passed: !failure, detail: holds, ...failure };
}

export async function independentSample(
  manifest: Manifest,
  percent: number,
  sampling: Sampling,
): Promise<Check> {
  if (!familyOf(manifest.spec).claims)
    throw new InputError(
      `a ${manifest.spec.kind} search has no independent checker; its units can only be rerun`,
    );
  const trials = claimTrials(manifest);
  const sample = sampleOf(trials, percent);
  // A proof may be a single unit, which only a share of its parts can sample.
  const within = sample.length === 1 && sample[0]!.isDivisible ? Math.min(100, trials.length * percent) : 100;
  const share = within < 100 ? `, in at least ${Number(within.toPrecision(3))}% of its parts` : '';
  const holds = `${sample.length} of the ${trials.length} units that the result rests on passed the independent checker${share}`;
  // Drawn once, since a part that fails on a worker must be among those that are checked again here.
  const parts = within < 100 ? sampleOf(sample[0]!.tasks(), within) : null;
  const drawn = parts ? [{ ...sample[0]!, tasks: () => parts }] : sample;
  const failure = await firstFailure('independent', drawn, sampling);
  return { ...outcome('independent', holds, failure), units: sample.length };
}

/** The manifest itself says which engine did a unit, so one that cannot be compared goes to the checker instead. */
export async function rerunSample(
  manifest: Manifest,
  percent: number,
  { pool, onProgress }: Sampling,
): Promise<Check> {
  const reruns = familyOf(manifest.spec).reruns(manifest);
  const comparable = reruns.flatMap((rerun, unit): Trial[] => {
    if (rerun.otherEngine !== undefined) return [];
    const faultIn = ([output]: unknown[]): string | null =>
      rerun.matches(output) ? null : 'gives another result';
    return [{ unit, label: rerun.label, tasks: () => [{ type: 'unit', work: rerun.work() }], faultIn }];
  });
  const engines = reruns.flatMap(({ otherEngine }) => otherEngine ?? []);
  const others =
    engines.length > 0
      ? claimTrials(manifest).filter(({ unit }) => reruns[unit]!.otherEngine !== undefined)
      : [];
  const [rerun, checked] = [sampleOf(comparable, percent), sampleOf(others, percent)];
  let holds = `${rerun.length} of ${reruns.length} units, computed again, give the same results`;
  if (engines.length > 0) {
    holds += `; not compared: the ${engines.length} from engine version ${[...new Set(engines)].join(' or ')}, which divides the work otherwise; of the ${others.length} among them that the result rests on, ${checked.length} passed the independent checker`;
  }
  return outcome('rerun', holds, await firstFailure('rerun', [...rerun, ...checked], { pool, onProgress }));
}
