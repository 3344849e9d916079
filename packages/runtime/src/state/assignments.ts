import { type Heartbeat, type Job, messageOf, type Report } from '@knightlife/protocol';
import type { CoordinatorLink, Delivery, Log, Loss } from '@knightlife/transport';

export type Answer = Extract<Report, { type: 'result' | 'failure' }>;

/** Exactly one of `onAnswer` and `onLost` is called, once. */
export interface Order {
  body: Job['body'];
  /** Send it to this worker's own queue, and take no other worker's answer. */
  worker?: string;
  /** The key of the search that it is for. */
  search?: number;
  onProgress?(worker: string, work: number): void;
  onAnswer(answer: Answer): void;
  onLost(loss: Loss | 'recalled'): void;
}

type Assignment = Order & Delivery & { givenAt: number; missed?: Loss };

/** The jobs that are out with workers. An answer to any other job is a repeat or too late, and is ignored. */
export class Assignments {
  readonly #out = new Map<string, Assignment>();
  #outbox: Delivery[] = [];
  #jobsMade = 0;
  #isSweeping = false;

  constructor(
    private readonly link: CoordinatorLink,
    private readonly log: Log,
    private readonly charge: (search: number, milliseconds: number) => void,
  ) {}

  /** Oldest first. */
  all(): Iterable<Order> {
    return this.#out.values();
  }

  has(jobId: string): boolean {
    return this.#out.has(jobId);
  }

  give(order: Order): void {
    const job = this.#post(order.body, order.worker);
    this.#out.set(job.id, { ...order, job, givenAt: performance.now() });
  }

  /** Null if the job is lost or recalled. */
  ask(body: Job['body'], worker?: string): Promise<Answer | null> {
    return new Promise((resolve) =>
      this.give({ body, worker, onAnswer: resolve, onLost: () => resolve(null) }),
    );
  }

  /** Sends a job that has no answer. */
  tell(worker: string, body: Job['body']): void {
    this.#post(body, worker);
  }

  noteProgress({ worker, running, progress = [] }: Heartbeat): void {
    for (const [index, job] of running.entries())
      this.#out.get(job)?.onProgress?.(worker, progress[index] ?? 0);
  }

  receive(answer: Answer): void {
    const assignment = this.#out.get(answer.job);
    if (!assignment || (assignment.worker ?? answer.worker) !== answer.worker) return;
    this.#out.delete(answer.job);
    if (answer.type === 'failure') return assignment.onAnswer(answer);
    // No job took longer than it has been out, whatever the worker's clock says.
    const milliseconds = Math.min(answer.milliseconds, performance.now() - assignment.givenAt);
    if (assignment.search !== undefined) this.charge(assignment.search, milliseconds);
    assignment.onAnswer({ ...answer, milliseconds });
  }

  recall(matches: (order: Order) => boolean): void {
    const recalled = [...this.#out.values()].filter(matches);
    for (const assignment of recalled) this.#lose(assignment, 'recalled');
    this.link.withdraw(recalled).catch((error: unknown) => this.#warn(error));
  }

  /** Recalls these searches' shared jobs that no worker has taken. The oldest are on the threads, and are let be. */
  async recallWaiting(searches: readonly number[], threads: number): Promise<void> {
    const waiting = [...this.#out.values()]
      .filter(({ worker }) => worker === undefined)
      .slice(threads)
      .filter(({ search }) => searches.includes(search!));
    for (const id of await this.link.withdraw(waiting).catch(() => [])) {
      const assignment = this.#out.get(id);
      if (assignment) this.#lose(assignment, 'recalled');
    }
  }

  keepQueuesOf(workers: ReadonlySet<string>): void {
    this.link.keepQueuesOf(workers).catch((error: unknown) => this.#warn(error));
  }

  /** Gives up on jobs that the transport lacks twice running: the first time, an answer may be on its way. */
  async sweep(): Promise<void> {
    if (this.#isSweeping) return;
    this.#isSweeping = true;
    const assignments = [...this.#out.values()];
    const missing = await this.link.missing(assignments).catch(() => new Map<string, Loss>());
    this.#isSweeping = false;
    const lost = assignments.filter(
      ({ missed, job }) => missed && missing.has(job.id) && this.#out.has(job.id),
    );
    for (const assignment of assignments) {
      const loss = missing.get(assignment.job.id);
      // Only the first look can tell why a job went.
      assignment.missed = loss && (assignment.missed ?? loss);
    }
    if (lost.length > 0) this.log.warn({ jobs: lost.length }, 'jobs were lost; sending them again');
    for (const assignment of lost) this.#lose(assignment, assignment.missed!);
  }

  #lose(assignment: Assignment, loss: Loss | 'recalled'): void {
    this.#out.delete(assignment.job.id);
    assignment.onLost(loss);
  }

  /** Jobs posted in one turn go as one batch. A batch that fails to go is found missing like any other. */
  #post(body: Job['body'], worker: string | undefined): Job {
    const job = { id: `${body.type}-${++this.#jobsMade}`, body };
    if (this.#outbox.push({ job, worker }) === 1) {
      queueMicrotask(() => {
        this.link.send(this.#outbox).catch((error: unknown) => this.#warn(error));
        this.#outbox = [];
      });
    }
    return job;
  }

  #warn(error: unknown): void {
    this.log.warn({ cause: messageOf(error) }, 'the queue refused a command');
  }
}
