import type { Body } from '../../wasm/body.ts';
import { type V128, v128 } from '../../wasm/instructions.ts';

/** A vector in a circuit. The low bit says that it is inverted, so inverting costs no instruction. */
export type Signal = number;

export const NONE: Signal = 0;
export const ALL: Signal = 1;

export function not(signal: Signal): Signal {
  return signal ^ 1;
}

interface Gate {
  readonly write: () => V128;
  value?: V128;
}

/**
 * Straight-line vector code that folds constants, shares equal gates and writes only those that are used. One
 * general description of a rule so shrinks to the few gates that this rule and this row need.
 */
export class Circuit {
  private readonly gates: Gate[] = [{ write: () => v128.zero }];
  private readonly known = new Map<string, Signal>();

  constructor(private readonly body: Body) {}

  /** Gates with the same `name` and inputs are taken to be the same gate. */
  gate(name: string, inputs: readonly Signal[], write: (...inputs: V128[]) => V128): Signal {
    const key = `${name} ${inputs.join()}`;
    let signal = this.known.get(key);
    if (signal === undefined) {
      signal = 2 * this.gates.length;
      this.gates.push({ write: () => write(...inputs.map((input) => this.value(input))) });
      this.known.set(key, signal);
    }
    return signal;
  }

  and(...signals: Signal[]): Signal {
    return signals.reduce((a, b) => this.both(Math.min(a, b), Math.max(a, b)), ALL);
  }

  or(...signals: Signal[]): Signal {
    return not(this.and(...signals.map(not)));
  }

  /** Writes the code for a signal, at this point of the function, unless that has been done. */
  value(signal: Signal): V128 {
    if (signal & 1) return this.value(this.gate('not', [not(signal)], v128.not));
    const gate = this.gates[signal / 2]!;
    return (gate.value ??= this.body.local(gate.write()));
  }

  private both(a: Signal, b: Signal): Signal {
    if (a === NONE || a === not(b)) return NONE;
    if (a === ALL || a === b) return b;
    if (a & b & 1) return not(this.gate('or', [not(a), not(b)], v128.or));
    if ((a | b) & 1) return this.gate('andNot', a & 1 ? [b, not(a)] : [a, not(b)], v128.andNot);
    return this.gate('and', [a, b], v128.and);
  }
}
