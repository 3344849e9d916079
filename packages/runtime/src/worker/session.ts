import { type Heartbeat, type Job, messageOf, type Standing, type Task } from '@knightlife/protocol';
import { validWork } from '@knightlife/searches/describe';
import { type Consumer, type Log, type TaskRunner, TIMING, type WorkerLink } from '@knightlife/transport';

export type Identity = Omit<Heartbeat, 'type' | 'standing' | 'running' | 'progress'>;

/** The transport knows only the shape that all units share. */
function validTask(task: Task): Task {
  if (task.type === 'unit') return { ...task, work: validWork(task.work) };
  if (task.type === 'sample') return { ...task, work: validWork(task.work, 'sampleRequest') };
  if (task.type === 'check') return { ...task, work: validWork(task.work, 'claim') };
  const units = Object.entries(task.units).map(([name, work]) => [name, validWork(work)]);
  return { ...task, units: Object.fromEntries(units) };
}

/** A worker's dealings with one coordinator. It takes shared work only while that coordinator admits it. */
export class Session {
  /** Why the coordinator will have none of this worker's work, once it has said so. */
  rejection: string | null = null;
  #standing: Standing = 'pending';
  #shared: Consumer | null = null;
  #isClosed = false;
  readonly #own: Consumer;
  readonly #running = new Map<string, { controller: AbortController; gauge: Float64Array }>();
  readonly #heartbeat: NodeJS.Timeout;

  constructor(
    private readonly link: WorkerLink,
    private readonly identity: Identity,
    private readonly pool: TaskRunner,
    private readonly log: Log,
    private readonly onRejection: () => void,
  ) {
    // The spare places let a notice in while audits occupy every thread.
    this.#own = link.consume('own', pool.threads + 2, (job, signal) => this.#handle(job, signal));
    this.#heartbeat = setInterval(() => this.#beat(), TIMING.heartbeat);
    this.#beat();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#heartbeat);
    await Promise.all([this.#own.stop(), this.#shared?.stop()]);
    await this.link.report({ type: 'goodbye', worker: this.identity.worker }).catch(() => {});
  }

  #beat(): void {
    const running = [...this.#running.keys()];
    // A heartbeat that is lost is made up for by the next.
    this.link
      .report({
        type: 'heartbeat',
        ...this.identity,
        backend: this.pool.backend,
        standing: this.#standing,
        running,
        progress: Array.from(this.#running.values(), ({ gauge }) => gauge[0]!),
      })
      .catch(() => {});
  }

  async #handle({ id, body }: Job, signal: AbortSignal): Promise<void> {
    if (body.type === 'notice') {
      // The queue outlives a process, so a notice may have been meant for the one before.
      if (body.run === this.identity.run) await this.#heed(body.standing, body.reason);
    } else if (body.type === 'drop') for (const job of body.jobs) this.#running.get(job)?.controller.abort();
    else await this.#run(id, body, signal);
  }

  async #heed(standing: Standing, reason: string | null): Promise<void> {
    if (standing === this.#standing || this.#isClosed) return;
    this.#standing = standing;
    this.rejection = standing === 'refused' || standing === 'quarantined' ? `${standing}: ${reason}` : null;
    this.log[this.rejection ? 'error' : 'info']({ reason: reason ?? undefined }, standing);
    const shared = this.#shared;
    this.#shared =
      standing === 'admitted'
        ? this.link.consume('shared', this.pool.threads, (job, signal) => this.#handle(job, signal))
        : null;
    await shared?.stop();
    if (this.rejection) this.onRejection();
  }

  async #run(job: string, task: Task, takenAway: AbortSignal): Promise<void> {
    const { worker } = this.identity;
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    takenAway.addEventListener('abort', abort);
    const gauge = new Float64Array(new SharedArrayBuffer(8));
    this.#running.set(job, { controller, gauge });
    try {
      await this.link.report({
        type: 'result',
        worker,
        job,
        ...(await this.pool.run(validTask(task), controller.signal, gauge)),
      });
    } catch (error) {
      if (controller.signal.aborted) return;
      this.log.error({ job, cause: messageOf(error) }, 'a job failed');
      await this.link.report({ type: 'failure', worker, job, error: messageOf(error).slice(0, 2000) });
    } finally {
      takenAway.removeEventListener('abort', abort);
      this.#running.delete(job);
    }
  }
}
