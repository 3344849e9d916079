import type { StoredUnit } from '@knightlife/ledger';
import type { Context } from '../state/context.ts';
import { MOST_FAILED_UNITS, type Run } from '../state/schedule.ts';
import { apportion, forgetArrears, type Share, tiersOf } from '../state/share.ts';
import { dispatchAudits } from '../trust/audit.ts';
import { drawLastAudits } from '../trust/draw.ts';
import type { Acceptor } from './accept.ts';
import { longestUnitMs } from './unit-time.ts';

const MOST_ATTEMPTS = 3;
const CATCH_UP_MS = 10;

/** Someone is waiting for a search that is new or is stopping. Meanwhile the others catch up only this often. */
const BESIDE_AWAITED_MS = 250;

const WORKERS_DIED = 'each worker that took it died or froze; it may need more memory than they have';

/**
 * A unit that failed goes to another worker where there is one, in case the fault was the worker's. If it is lost
 * there it goes to the shared queue, since only that counts the workers that die of it.
 */
function workerFor({ roster }: Context, run: Run, unit: StoredUnit): string | undefined {
  return unit.worker === null || run.strayUnits.delete(unit.id) ? undefined : roster.anotherThan(unit.worker);
}

function send(coordinator: Context, acceptor: Acceptor, run: Run, unit: StoredUnit): void {
  const { ledger, roster, assignments, log } = coordinator;
  const noteFailure = (worker: string | null, cause: string): void => {
    ledger.units.noteFailure(unit.id, worker, cause, MOST_ATTEMPTS);
    log.warn({ search: run.search.id, unit: unit.id, worker, cause }, 'unit failed');
  };
  const worker = workerFor(coordinator, run, unit);
  const unreserve = run.share.reserve();
  run.busyUnits.add(unit.id);
  run.underWay.delete(unit.id);
  assignments.give({
    body: { type: 'unit', work: run.plan.jobOf?.(unit) ?? run.plan.workOf(unit) },
    search: run.search.key,
    worker,
    onProgress(runner, work) {
      const more = work - (run.underWay.get(unit.id) ?? 0);
      if (more <= 0) return;
      run.underWay.set(unit.id, work);
      run.meter.add(more);
      roster.presenceOf(runner)?.meter.add(more);
    },
    onLost(loss) {
      unreserve();
      run.busyUnits.delete(unit.id);
      if (loss === 'workers-died') noteFailure(null, WORKERS_DIED);
      else if (worker !== undefined) run.strayUnits.add(unit.id);
    },
    onAnswer(answer) {
      unreserve();
      if (answer.type === 'result') return acceptor.offer(run, unit.id, answer);
      run.busyUnits.delete(unit.id);
      if (roster.isAdmitted(answer.worker)) noteFailure(answer.worker, answer.error);
    },
  });
}

function newUnit(coordinator: Context, run: Run, threads: number): StoredUnit | null {
  const [{ ledger }, { search, plan }] = [coordinator, run];
  const isFailing = ledger.units.count(search.key, 'failed') >= MOST_FAILED_UNITS;
  return isFailing ? null : plan.openUnit(threads, search.unitSize, longestUnitMs(coordinator, run, threads));
}

/** Units that wait for a thread, so that none idles while its result is accepted. Many threads need few each. */
function sparesFor(threads: number): number {
  return Math.min(threads, 8 + Math.ceil(threads / 4));
}

/**
 * Keeps a bounded window of units out, and sends again whatever the ledger has open that nobody is working on. That
 * one mechanism covers a dead worker, a restarted coordinator and an emptied Redis.
 */
export class Dispatcher {
  #threads = 1;
  /** The searches that may have units waiting in the queue. */
  #queued: readonly Run[] = [];
  #nextToCatchUp = 0;
  #caughtUpAt = -Infinity;

  constructor(
    private readonly coordinator: Context,
    private readonly acceptor: Acceptor,
  ) {}

  /** Jobs leave after this turn, so only once the units that they name have been committed. */
  dispatch(): void {
    const { coordinator } = this;
    const { ledger, roster, schedule } = coordinator;
    this.#threads = Math.max(1, roster.threads);
    this.#fillWindow();
    const isWindingDown = schedule.windDown();
    if (isWindingDown) coordinator.wake();
    this.#catchUp(isWindingDown);
    const { runs } = schedule;
    for (const run of runs) {
      coordinator.transact(run, () => {
        // Even one that is waiting its turn: a plan can be asked if it is complete only once it has no unit to give.
        if (ledger.units.count(run.search.key, 'open') === 0) newUnit(coordinator, run, this.#threads);
        dispatchAudits(coordinator, run, Math.ceil((2 * this.#threads) / runs.length));
        schedule.endIfOver(run, () => {
          const isAuditing = drawLastAudits(coordinator, run);
          if (isAuditing) coordinator.wake();
          return isAuditing;
        });
      });
      if (run.over.signal.aborted) coordinator.wake();
    }
  }

  /** Searches take turns, so that a turn of the loop stays short however many have work piled up. The foremost never waits. */
  #catchUp(isWindingDown: boolean): void {
    const { coordinator } = this;
    const { runs } = coordinator.schedule;
    const catchUp = (run: Run): void => {
      if (run.over.signal.aborted) return;
      coordinator.transact(run, () => {
        if (run.plan.catchUp?.(false)) coordinator.wake();
      });
    };
    const foremost = this.#queued.length === 1 ? runs.find((run) => run === this.#queued[0]) : undefined;
    if (foremost) catchUp(foremost);
    const now = performance.now();
    const isAwaited = isWindingDown || foremost?.share.hasHeadStart(this.#threads);
    if (isAwaited && now < this.#caughtUpAt + BESIDE_AWAITED_MS) return;
    this.#caughtUpAt = now;
    const deadline = now + CATCH_UP_MS;
    for (let left = runs.length; left > 0; left--) {
      const run = runs[this.#nextToCatchUp++ % runs.length]!;
      if (run !== foremost) catchUp(run);
      if (performance.now() > deadline) return coordinator.wake();
    }
  }

  /** Only the first tier has spares. So it never queues behind the others, who get the threads that it leaves idle. */
  #fillWindow(): void {
    const { runs } = this.coordinator.schedule;
    const threads = this.#threads;
    const tiers = tiersOf(runs, threads);
    this.#makeWayFor(tiers[0] ?? []);
    const out = (): number => runs.reduce((sum, { busyUnits }) => sum + busyUnits.size, 0);
    for (const [place, tier] of tiers.entries()) {
      const window = place === 0 ? threads + sparesFor(threads) : threads;
      let takers = tier;
      for (let room; takers.length > 0 && (room = window - out()) > 0; ) {
        const counts = apportion(sharesOf(takers), room);
        takers = takers.filter((run, index) => this.#send(run, counts[index]!));
      }
      if (takers.length > 0) return forgetArrears(sharesOf(runs), sharesOf(takers));
    }
  }

  #makeWayFor(first: readonly Run[]): void {
    const overtaken = this.#queued.filter((run) => !first.includes(run)).map(({ search }) => search.key);
    this.#queued = first;
    if (overtaken.length > 0)
      this.coordinator.background(this.coordinator.assignments.recallWaiting(overtaken, this.#threads));
  }

  /** Says whether the search had that many units to give. */
  #send(run: Run, count: number): boolean {
    const { coordinator, acceptor } = this;
    const { units } = coordinator.ledger;
    const { key } = run.search;
    const goal = run.busyUnits.size + count;
    const hasRoom = (): boolean => run.busyUnits.size < Math.min(goal, run.mostOut);
    if (count === 0) return true;
    coordinator.transact(run, () => {
      if (units.count(key, 'open') !== run.busyUnits.size) {
        for (const id of units.ids(key, 'open')) {
          if (hasRoom() && !run.busyUnits.has(id)) send(coordinator, acceptor, run, units.get(id)!);
        }
      }
      for (let unit; hasRoom() && (unit = newUnit(coordinator, run, this.#threads)); )
        send(coordinator, acceptor, run, unit);
    });
    return run.busyUnits.size >= goal && !run.over.signal.aborted;
  }
}

function sharesOf(runs: readonly Run[]): Share[] {
  return runs.map(({ share }) => share);
}
