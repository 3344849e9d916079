import { type Ledger, LedgerError, type Search } from '@knightlife/ledger';
import type { Report } from '@knightlife/protocol';
import { hasSoundSpec, openPlan, type Plan } from '@knightlife/searches';
import { type CoordinatorLink, type Log, type TaskRunner, TIMING } from '@knightlife/transport';
import { Cataloguer, type Replayer } from '../catalogue/cataloguer.ts';
import { PatternEntries } from '../catalogue/pattern-entries.ts';
import { Assignments } from '../state/assignments.ts';
import type { Context } from '../state/context.ts';
import { Outcomes } from '../state/outcomes.ts';
import { Roster } from '../state/roster.ts';
import { type Run, Schedule } from '../state/schedule.ts';
import { examineWorkers } from '../trust/examine.ts';
import { Acceptor } from './accept.ts';
import { Dispatcher } from './dispatch.ts';
import { Forecaster } from './forecast.ts';

export interface CoordinatorOptions
  extends Pick<Context, 'ledger' | 'pool' | 'log' | 'isLasting' | 'ownWorker'> {
  link: CoordinatorLink;
  replayer?: Replayer;
}

/** What launches searches by itself, for as long as the coordinator runs. */
export interface Planner {
  /** Called each second, and soon after a search has stopped. */
  plan(): void;
  close(): void;
}

/** Owns a ledger's running searches. Any error that escapes its work stops it: what it has committed is sound. */
export class Coordinator implements Context {
  readonly ledger: Ledger;
  readonly link: CoordinatorLink;
  readonly pool: TaskRunner;
  readonly log: Log;
  readonly entries: PatternEntries;
  readonly cataloguer: Cataloguer;
  readonly assignments: Assignments;
  readonly roster: Roster;
  readonly schedule: Schedule;
  readonly outcomes: Outcomes = new Outcomes(this);
  readonly #forecaster = new Forecaster(this);
  readonly #dispatcher = new Dispatcher(this, new Acceptor(this));
  /** Gives the error that stopped the coordinator, if one ever does. */
  readonly failed: Promise<unknown>;
  readonly isLasting: boolean;
  readonly ownWorker?: string;
  readonly #timers: NodeJS.Timeout[];
  #onFailure: (error: unknown) => void = () => {};
  #planner: Planner | undefined;
  #isAwake = false;
  #isStopped = false;

  constructor({ ledger, link, pool, replayer, log, isLasting, ownWorker }: CoordinatorOptions) {
    this.ledger = ledger;
    this.link = link;
    this.pool = pool;
    this.log = log;
    this.isLasting = isLasting;
    this.ownWorker = ownWorker;
    this.entries = new PatternEntries(ledger);
    this.cataloguer = new Cataloguer(ledger, replayer);
    this.assignments = new Assignments(link, log, (key, milliseconds) =>
      this.schedule.charge(key, milliseconds),
    );
    this.roster = new Roster(ledger, this.assignments, log);
    this.schedule = new Schedule(ledger, (search) => this.planOf(search), this.assignments, log);
    this.failed = new Promise((resolve) => (this.#onFailure = resolve));
    for (const search of isLasting ? ledger.searches.running() : []) {
      if (hasSoundSpec(search)) this.schedule.start(search.key, search.pauseAt);
      else this.schedule.abandon(search.key, 'failed');
    }
    link.listen((report) => this.#act(() => this.#receive(report)));
    this.#timers = [
      setInterval(() => this.#act(() => this.#tick()), 1000),
      setInterval(() => this.background(this.assignments.sweep()), TIMING.sweep),
    ];
    this.wake();
  }

  get searchesRunning(): number {
    return this.schedule.runs.length;
  }

  follow(planner: Planner): void {
    this.#planner = planner;
    this.schedule.events.on('stop', () => setImmediate(() => this.#act(() => planner.plan())));
  }

  planOf(search: Search): Plan {
    return this.schedule.openPlanOf(search.key) ?? openPlan(this, search);
  }

  reopen(key: number): void {
    if (this.isLasting) this.schedule.start(key, null);
    else this.schedule.stop(key, 'paused');
  }

  /** Ends when the search has taken its new state. */
  async stop(key: number, state: 'paused' | 'cancelled'): Promise<void> {
    this.schedule.stop(key, state);
    this.wake();
    await Promise.race([this.schedule.stopped(key), this.failed.then((error) => Promise.reject(error))]);
  }

  transact(run: Run, work: () => void): void {
    try {
      this.ledger.transaction(work);
    } catch (error) {
      if (error instanceof LedgerError || !this.isLasting) throw error;
      this.log.error({ search: run.search.id, err: error }, 'a search cannot go on');
      this.schedule.abandon(run.search.key, 'failed');
    }
  }

  wake(): void {
    if (this.#isAwake) return;
    this.#isAwake = true;
    setImmediate(() => {
      this.#isAwake = false;
      this.#guard(() => {
        examineWorkers(this);
        this.#dispatcher.dispatch();
      });
    });
  }

  background(work: Promise<void>): void {
    work.then(
      () => this.wake(),
      (error: unknown) => this.fail(error),
    );
  }

  fail(error: unknown): void {
    if (this.#isStopped) return;
    this.#halt();
    this.#onFailure(error);
  }

  /** A lasting coordinator leaves its searches `running`, for the next to go on with; any other pauses them. */
  async close(): Promise<void> {
    this.#guard(() => {
      this.#planner?.close();
      for (const { search } of this.isLasting ? [] : this.schedule.runs)
        this.schedule.stop(search.key, 'paused');
      if (!this.isLasting) this.schedule.windDownAll();
    });
    this.#halt();
    await this.link.close();
  }

  #halt(): void {
    this.#isStopped = true;
    for (const timer of this.#timers) clearInterval(timer);
    for (const run of this.schedule.runs) run.over.abort();
  }

  #receive(report: Report): void {
    if (report.type === 'heartbeat') this.roster.hear(report);
    else if (report.type === 'goodbye') this.roster.leave(report.worker);
    else this.assignments.receive(report);
  }

  #tick(): void {
    this.roster.dropSilent();
    this.schedule.tick();
    this.#forecaster.tick();
    this.#planner?.plan();
  }

  #act(action: () => void): void {
    this.#guard(action);
    this.wake();
  }

  #guard(action: () => void): void {
    try {
      if (!this.#isStopped) action();
    } catch (error) {
      this.fail(error);
    }
  }
}
