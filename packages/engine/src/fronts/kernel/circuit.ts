import type { Body, Variable } from '../../wasm/body.ts';
import { type V128, v128 } from '../../wasm/instructions.ts';

/** A vector in a circuit. The low bit says that it is inverted, so inverting costs no instruction. */
export type Signal = number;

export const NONE: Signal = 0;
export const ALL: Signal = 1;

export function not(signal: Signal): Signal {
  return signal ^ 1;
}

/**
 * Straight-line vector code that folds constants, shares equal gates and writes only those that are used. One
 * general description of a rule so shrinks to the few gates that this rule and this row need.
 */
export class Circuit {
  private readonly gates: (() => V128)[] = [() => v128.zero];
  private readonly named = new Map<string, Signal>();
  /** The signals computed since the last were shelved. The nth is in the nth of `locals`. */
  private readonly computed = new Map<Signal, V128>();
  private readonly locals: Variable<'v128'>[] = [];
  private readonly fetches = new Set<Signal>();

  /** `shelf` is the address of free memory: 16 bytes for each signal that will be shelved. */
  constructor(
    private readonly body: Body,
    private readonly shelf: number,
  ) {}

  /** Gates with the same `name` and inputs are taken to be the same gate. */
  gate(name: string, inputs: readonly Signal[], write: (...inputs: V128[]) => V128): Signal {
    const key = `${name} ${inputs.join()}`;
    let signal = this.named.get(key);
    if (signal === undefined) {
      signal = 2 * this.gates.length;
      this.gates.push(() => write(...inputs.map((input) => this.value(input))));
      this.named.set(key, signal);
    }
    return signal;
  }

  and(...signals: Signal[]): Signal {
    return signals.reduce((a, b) => this.both(Math.min(a, b), Math.max(a, b)), ALL);
  }

  or(...signals: Signal[]): Signal {
    return not(this.and(...signals.map(not)));
  }

  /** Writes the code for a signal, at this point of the function. The value is good until the next `shelve`. */
  value(signal: Signal): V128 {
    if (signal & 1) return this.value(this.gate('not', [not(signal)], v128.not));
    if (!this.computed.has(signal)) {
      const value = this.gates[signal / 2]!();
      const spare = this.locals[this.computed.size];
      if (spare) this.body.set(spare, value);
      else this.locals.push(this.body.local(value));
      this.computed.set(signal, this.locals[this.computed.size]!);
    }
    return this.computed.get(signal)!;
  }

  /**
   * Computes these signals now and puts them in memory, to be fetched by whatever uses the signals returned.
   * Left alone, the compiler mixes all gates together and runs out of registers. It cannot move a fetch ahead of
   * a store, so this holds it to one piece of work at a time, which nearly doubles the speed.
   */
  shelve(signals: readonly Signal[]): Signal[] {
    const shelved = signals.map((signal) => {
      if (signal <= ALL || this.fetches.has(signal & ~1)) return signal;
      const address = this.shelf + 16 * this.fetches.size;
      this.body.do(v128.store(0, address, this.value(signal & ~1)));
      const fetch = this.gate(`fetch ${address}`, [], () => v128.load(0, address));
      this.fetches.add(fetch);
      return fetch | (signal & 1);
    });
    this.computed.clear();
    return shelved;
  }

  private both(a: Signal, b: Signal): Signal {
    if (a === NONE || a === not(b)) return NONE;
    if (a === ALL || a === b) return b;
    if (a & b & 1) return not(this.gate('or', [not(a), not(b)], v128.or));
    if ((a | b) & 1) return this.gate('andNot', a & 1 ? [b, not(a)] : [a, not(b)], v128.andNot);
    return this.gate('and', [a, b], v128.and);
  }
}
