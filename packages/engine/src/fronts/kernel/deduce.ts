import { isLiveNext, type Rule } from '@knightlife/core';
import { ALL, type Circuit, NONE, not, type Signal } from './circuit.ts';

/** What is known of a row's cells: each is `live`, or dead (not even `maybe`), or still open. */
export interface Row {
  readonly live: Signal;
  readonly maybe: Signal;
}

/** The rule, applied along one row: each cell, its 8 neighbours, and the same cell a generation later. */
export interface Equation {
  readonly cell: Row;
  /** In pairs, each pair in falling order: where the second is set, so is the first. */
  readonly neighbours: readonly (readonly [Row, Row])[];
  readonly next: Row;
}

/** Cells that must be live and cells that must be dead. */
export interface Forced {
  readonly live: Signal;
  readonly dead: Signal;
}

export interface Deductions {
  readonly conflict: Signal;
  readonly cell: Forced;
  readonly next: Forced;
  /** Set at the cell whose open neighbours must all be so. */
  readonly neighbours: Forced;
}

/** Batcher's merge of two falling lists of the same length. */
function merge(circuit: Circuit, a: readonly Signal[], b: readonly Signal[]): Signal[] {
  const order = (x: Signal, y: Signal): Signal[] => [circuit.or(x, y), circuit.and(x, y)];
  if (a.length === 1) return order(a[0]!, b[0]!);
  const alternate = (list: readonly Signal[], start: number): Signal[] =>
    list.filter((_, at) => at % 2 === start);
  const [first, ...evens] = merge(circuit, alternate(a, 0), alternate(b, 0));
  const odds = merge(circuit, alternate(a, 1), alternate(b, 1));
  return [first!, ...evens.flatMap((even, at) => order(even, odds[at]!)), odds.at(-1)!];
}

function mergeAll(circuit: Circuit, lists: readonly (readonly Signal[])[]): readonly Signal[] {
  if (lists.length === 1) return lists[0]!;
  const half = lists.length / 2;
  return merge(circuit, mergeAll(circuit, lists.slice(0, half)), mergeAll(circuit, lists.slice(half)));
}

/** Neighbour counts from `least` to `most`, over which the rule does one thing to a dead and to a live cell. */
interface Band {
  readonly least: number;
  most: number;
  readonly births: boolean;
  readonly survives: boolean;
}

function bandsOf(rule: Rule): Band[] {
  const bands: Band[] = [];
  for (let count = 0; count <= 8; count++) {
    const [births, survives] = [isLiveNext(rule, false, count), isLiveNext(rule, true, count)];
    const last = bands.at(-1);
    if (last?.births === births && last.survives === survives) last.most = count;
    else bands.push({ least: count, most: count, births, survives });
  }
  return bands;
}

/** Everything that follows from one cell's equation taken alone, for a row of cells at once. */
export function deduce(circuit: Circuit, rule: Rule, { cell, neighbours, next }: Equation): Deductions {
  // Element n is set where at least n neighbours are live, or may be.
  const [surely, possibly] = (['live', 'maybe'] as const).map((plane) => {
    const pairs = neighbours.map((pair) => pair.map((row) => row[plane]));
    return [ALL, ...mergeAll(circuit, pairs), NONE];
  }) as [Signal[], Signal[]];
  const bands = bandsOf(rule);
  const canBe = (row: Row, isLive: boolean): Signal => (isLive ? row.maybe : not(row.live));
  const reaches = (least: number, most: number): Signal =>
    circuit.and(possibly[least]!, not(surely[most + 1]!));

  /** Where some band both `holds` and `allows`; bands that allow the same are joined first, to save gates. */
  const someBand = (holds: (band: Band) => Signal, allows: (band: Band) => Signal): Signal => {
    const groups = new Map<Signal, Signal>();
    for (const band of bands)
      groups.set(allows(band), circuit.or(groups.get(allows(band)) ?? NONE, holds(band)));
    return circuit.or(...[...groups].map(([allowed, held]) => circuit.and(allowed, held)));
  };
  const isInReach = ({ least, most }: Band): Signal => reaches(least, most);
  const leadsTo = ({ births, survives }: Band, isLive: boolean): Signal => {
    if (births === survives) return births === isLive ? ALL : NONE;
    return canBe(cell, survives === isLive);
  };
  const fits = (band: Band): Signal =>
    circuit.or(...[false, true].map((isLive) => circuit.and(leadsTo(band, isLive), canBe(next, isLive))));

  const nextCanBe = (isLive: boolean): Signal => someBand(isInReach, (band) => leadsTo(band, isLive));
  const cellCanBe = (isLive: boolean): Signal =>
    someBand(isInReach, (band) => canBe(next, isLive ? band.survives : band.births));
  // These two matter only where a neighbour is open, so the count can always rise to 1 and fall to 7.
  const canRise = someBand(({ least, most }) => reaches(least, most === 8 ? 8 : most - 1), fits);
  const canFall = someBand(({ least, most }) => reaches(least === 0 ? 0 : least + 1, most), fits);

  return {
    conflict: not(someBand(isInReach, fits)),
    cell: { live: not(cellCanBe(false)), dead: not(cellCanBe(true)) },
    next: { live: not(nextCanBe(false)), dead: not(nextCanBe(true)) },
    neighbours: { live: not(canFall), dead: not(canRise) },
  };
}
