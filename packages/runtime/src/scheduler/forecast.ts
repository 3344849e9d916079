import type { Forecast, Search } from '@knightlife/ledger';
import { messageOf, type Task, validate } from '@knightlife/protocol';
import type { Sampler, Span } from '@knightlife/searches';
import { descriptionOf } from '@knightlife/searches/describe';
import * as z from 'zod';
import type { Context } from '../state/context.ts';
import type { Run } from '../state/schedule.ts';
import { timeLeftBy } from './time-left.ts';

/** A search that ends within this much CPU time is never sampled. */
const FIRST_MS = 3000;

/** A sample takes this share of the search's CPU time so far, within these bounds. */
const SAMPLE_MS = { share: 0.04, least: 300, most: 3000 };

/** The next sample is due when the CPU time has grown by this factor. An error in the last counts for more and more. */
const GROWTH = 1.5;

const MOST_WEIGHED = 3;

/** Whatever a faulty worker claims, a status can still be worked out. */
const time = z.number().min(0).max(1e100);
const timeSpan = z.object({ likely: time, low: time, high: time });

export function samplerOf({ pool }: Pick<Context, 'pool'>, signal?: AbortSignal): Sampler {
  return async (spec, request) =>
    JSON.parse((await pool.run({ type: 'sample', work: { spec, unit: request } }, signal)).output) as unknown;
}

/** Another is then taken at once, whereas one that failed would fail again. */
class LostSample extends Error {}

/** Has a worker take the sample. One that lies can only spoil an ETA. */
function samplerOnWorkers({ assignments }: Context, over: AbortSignal): Sampler {
  return async (spec, request) => {
    const body: Task = { type: 'sample', work: { spec, unit: request } };
    const recall = (): void => assignments.recall((order) => order.body === body);
    over.addEventListener('abort', recall);
    const answer = await assignments.ask(body);
    over.removeEventListener('abort', recall);
    if (!answer) throw new LostSample();
    if (answer.type === 'failure') throw new Error(answer.error);
    return validate(descriptionOf(spec).schemas.sample!, JSON.parse(answer.output));
  };
}

function dueAt(last: Forecast | undefined): number {
  return last ? GROWTH * last.madeAtCpuMs : FIRST_MS;
}

/** Samples what is left of the running searches, one at a time. */
export class Forecaster {
  #isBusy = false;

  constructor(private readonly context: Context) {}

  tick(): void {
    const { ledger, schedule } = this.context;
    if (this.#isBusy) return;
    const due = schedule.runs.find(
      ({ plan, search }) =>
        plan.timeLeft && schedule.cpuMsOf(search) >= dueAt(ledger.forecasts.of(search.key, 1)[0]),
    );
    if (!due) return;
    this.#isBusy = true;
    this.context.background(this.#forecast(due).finally(() => (this.#isBusy = false)));
  }

  async #forecast({ search, plan, over }: Run): Promise<void> {
    const { ledger, schedule, log, ownWorker } = this.context;
    const sampler = (ownWorker === undefined ? samplerOnWorkers : samplerOf)(this.context, over.signal);
    const spent = schedule.cpuMsOf(search);
    const milliseconds = Math.min(Math.max(SAMPLE_MS.share * spent, SAMPLE_MS.least), SAMPLE_MS.most);
    let left: Span | null = null;
    try {
      left = timeSpan.nullable().parse(await plan.timeLeft!(sampler, milliseconds));
    } catch (error) {
      if (error instanceof LostSample || over.signal.aborted) return;
      log.warn({ search: search.id, cause: messageOf(error) }, 'a sample failed');
    }
    if (!over.signal.aborted) ledger.forecasts.add(search.key, { madeAtCpuMs: spent, left });
  }
}

/** In CPU milliseconds. Null unless the last sample could tell. */
export function timeLeftOf({ ledger, schedule }: Context, search: Search): Span | null {
  const forecasts = search.state === 'done' ? [] : ledger.forecasts.of(search.key, MOST_WEIGHED);
  return forecasts[0]?.left ? timeLeftBy(forecasts, schedule.cpuMsOf(search)) : null;
}
