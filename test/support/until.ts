import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `look` gives something truthy, and returns that. `what` completes "waiting for ...". */
export async function until<Value>(
  what: string,
  look: () => Value | Promise<Value>,
  timeoutMs = 240_000,
): Promise<Exclude<NonNullable<Value>, false>> {
  const deadline = Date.now() + timeoutMs;
  for (let pause = 10; ; pause = Math.min(pause * 1.5, 100)) {
    const value = await look();
    if (value) return value as Exclude<NonNullable<Value>, false>;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what} after ${timeoutMs} ms`);
    await sleep(pause);
  }
}
