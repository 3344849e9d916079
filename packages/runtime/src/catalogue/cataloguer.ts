import type { Finding, Found, Ledger } from '@knightlife/ledger';
import { forEachInTurns } from '@knightlife/searches';
import type { Alike } from './replay.ts';
import { Replays } from './replays.ts';

/** Forgetting only costs a second replay. */
const MOST_REMEMBERED = { codes: 1_200_000, bytes: 30_000_000 };

/** Codes are looked up and replayed this many at a time. Fewer new ones than this are not worth a thread. */
const PIECE = 2000;

/** Replays elsewhere, and gives the objects up to the first code that is none. */
export interface Replayer {
  replay(rule: string, codes: readonly string[]): Promise<Alike[]>;
}

function* piecesOf(codes: readonly string[]): Generator<string[]> {
  for (let at = 0; at < codes.length; at += PIECE) yield codes.slice(at, at + PIECE);
}

/** The gate to the catalogue: nothing enters that has not been run on the reference stepper here. */
export class Cataloguer {
  readonly #memories = new Map<string, Replays>();

  constructor(
    private readonly ledger: Ledger,
    private readonly replayer?: Replayer,
  ) {}

  /** Replays the codes that are new, and counts them. Throws an `InputError` at one that is no object. */
  async replay(rule: string, codes: readonly string[]): Promise<number> {
    const replays = this.#replaysOf(rule);
    const newCodes: string[] = [];
    await forEachInTurns(piecesOf(codes), (piece) => {
      newCodes.push(...this.ledger.catalogue.lacking(rule, piece).filter((code) => !replays.has(code)));
    });
    const { replayer } = this;
    const leftOf = async (piece: string[]): Promise<string[]> => {
      // A thread's failure is no worker's fault: what it leaves is replayed below.
      let at = 0;
      for (const [objects, facts] of await replayer!.replay(rule, piece).catch(() => []))
        for (const code of piece.slice(at, (at += objects))) replays.add(code, facts);
      return piece.slice(at);
    };
    const isBulk = replayer && newCodes.length >= PIECE;
    const left = isBulk ? (await Promise.all(Array.from(piecesOf(newCodes), leftOf))).flat() : newCodes;
    await forEachInTurns(left, (code) => replays.has(code) || replays.replay(code));
    return newCodes.length;
  }

  /** Adds to what a search has found, and to the catalogue whatever that lacks. */
  record(search: number, rule: string, findings: readonly Finding[]): void {
    const { catalogue } = this.ledger;
    const codes = findings.map(({ code }) => code);
    const lacking = new Set(catalogue.lacking(rule, codes));
    const [added, known]: [Finding[], Finding[]] = [[], []];
    for (const finding of findings) (lacking.delete(finding.code) ? added : known).push(finding);
    this.#enter(
      rule,
      added.map(({ code }) => code),
      { search, findings: added },
    );
    catalogue.record(search, rule, known);
  }

  /** Gives the codes that were new. Each must be marked imported in the same transaction. */
  add(rule: string, codes: readonly string[]): string[] {
    const newCodes = this.ledger.catalogue.lacking(rule, codes);
    this.#enter(rule, newCodes);
    return newCodes;
  }

  #enter(rule: string, newCodes: readonly string[], found?: Found): void {
    const replays = this.#replaysOf(rule);
    const objects = newCodes.map((code) => replays.take(code));
    this.ledger.catalogue.add(rule, objects, found);
    if (objects.some(({ kind }) => kind === 'glider')) this.ledger.gliderWidths.catchUp();
    if (replays.waiting === 0) replays.clear();
  }

  #replaysOf(rule: string): Replays {
    const all = [...this.#memories.values()];
    const total = (of: (replays: Replays) => number): number => all.reduce((sum, one) => sum + of(one), 0);
    if (
      total(({ codes }) => codes.size) > MOST_REMEMBERED.codes ||
      total(({ codes }) => codes.textBytes) > MOST_REMEMBERED.bytes
    )
      for (const replays of all) replays.clear();
    return this.#memories.get(rule) ?? this.#memories.set(rule, new Replays(rule)).get(rule)!;
  }
}
