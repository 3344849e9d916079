import { findMotionWhile, type Motion } from '../objects/motion.ts';
import { divisorsOf } from '../objects/periods.ts';
import { boundingBox, compareCells, type Pattern, patternOf, samePattern, translate } from '../pattern.ts';
import { type Rule, reachOf } from '../rule.ts';
import { clustersOf } from './clusters.ts';
import { settle } from './settle.ts';
import { contains, without } from './subpattern.ts';
import { type OpenUniverse, stepBy } from './universe.ts';

/** Part of a pattern that is back after its period, perhaps moved, with new objects beside it. */
export interface Source extends Motion {
  readonly emits: readonly string[];
}

/** A cluster that is periodic alone within this many generations is not where growth comes from. */
const QUIET_PERIOD = 16;
/** A source that turns or mirrors itself repeats its population up to four times in one period. */
const MOST_BEATS = 4;
/** For how many periods a source must do the same, alone and in the whole. */
const PROVING_PERIODS = 4;
const FIRST_MARGIN = 8;

/** One look for the sources of a pattern whose population rises by the same amount every `beat` generations. */
export class SourceSearch {
  private readonly whole: Pattern;
  private readonly rule: Rule;
  private readonly open: OpenUniverse;
  private readonly periods: number[];
  /** Live cells, summed over generations, that may still be stepped. */
  private budget: number;

  constructor(whole: Pattern, rule: Rule, open: OpenUniverse, beat: number, budget: number) {
    this.whole = whole;
    this.rule = rule;
    this.open = open;
    this.budget = budget;
    const divisors = Array.from({ length: MOST_BEATS }, (_, beats) => divisorsOf(beat * (beats + 1)));
    this.periods = [...new Set(divisors.flat())].sort((a, b) => a - b);
  }

  /** Cuts out ever more of the surroundings of each restless cluster, until what it has recurs. */
  findAll(): Source[] {
    const clusters = clustersOf(this.whole, 2 * reachOf(this.rule));
    const restless = clusters
      .filter((cluster) => this.isRestless(cluster))
      .sort((a, b) => b.length - a.length);
    const explained = new Set<Pattern>();
    const sources: Source[] = [];
    for (const cluster of restless) {
      if (explained.has(cluster)) continue;
      for (const surroundings of widening(cluster, clusters)) {
        if (this.budget < 0) return sources;
        const source = this.recurrenceOf(patternOf(surroundings.flat()));
        if (!source) continue;
        for (const member of surroundings) explained.add(member);
        if (source.emits.length > 0) sources.push(source);
        break;
      }
    }
    return sources;
  }

  private isRestless(cluster: Pattern): boolean {
    return !findMotionWhile(cluster, this.rule, (_, generation) => generation < QUIET_PERIOD);
  }

  /** The least period after which `part` is back. It emits nothing if it is merely periodic. */
  private recurrenceOf(part: Pattern): Source | null {
    const universe = this.open(part, this.rule);
    let generation = 0;
    for (const period of this.periods) {
      for (; generation < period; generation++) {
        universe.step();
        this.budget -= universe.population;
        if (universe.population === 0 || this.budget < 0) return null;
      }
      const later = universe.cells();
      for (const [x, y] of later) {
        const [dx, dy] = [x - part[0]![0], y - part[0]![1]];
        if (!contains(later, part, dx, dy)) continue;
        const emits = this.emissionsOf(part, later, { period, dx, dy });
        if (emits) return { period, dx, dy, emits };
      }
    }
    return null;
  }

  /** The codes of what `later` has beyond `part`, if those are finished objects and more keep coming. */
  private emissionsOf(part: Pattern, later: Pattern, motion: Motion): string[] | null {
    const output = without(later, translate(part, motion.dx, motion.dy));
    if (output.length === 0) return [];
    this.budget -= later.length * motion.period;
    if (this.budget < 0 || !this.keepsEmitting(later, output, motion)) return null;
    const limits = { maxGenerations: this.periods.at(-1)! + QUIET_PERIOD, maxPopulation: this.whole.length };
    const fate = settle(output, this.rule, limits, this.open);
    return fate.outcome !== 'unresolved' && fate.lifespan === 0 ? fate.objects.map(({ code }) => code) : null;
  }

  /** Each period must give the one before, moved, and the first output, grown older by itself. */
  private keepsEmitting(afterOnePeriod: Pattern, output: Pattern, { period, dx, dy }: Motion): boolean {
    const together = this.open(afterOnePeriod, this.rule);
    const firstOutput = this.open(output, this.rule);
    let expected = afterOnePeriod;
    for (let periods = 1; periods < PROVING_PERIODS; periods++) {
      expected = [...translate(expected, dx, dy), ...stepBy(firstOutput, period).cells()].sort(compareCells);
      if (!samePattern(stepBy(together, period).cells(), expected)) return false;
    }
    this.budget -= this.whole.length * period * PROVING_PERIODS;
    return contains(stepBy(this.open(this.whole, this.rule), period * PROVING_PERIODS).cells(), expected);
  }
}

/** The clusters that reach within a margin of `centre`'s box, as the margin doubles; no set comes twice. */
function* widening(centre: Pattern, clusters: readonly Pattern[]): Generator<Pattern[]> {
  const { x: left, y: top, width, height } = boundingBox(centre);
  let count = 0;
  for (let margin = FIRST_MARGIN; count < clusters.length; margin *= 2) {
    const isWithin = (offset: number, size: number): boolean => offset >= -margin && offset < size + margin;
    const near = clusters.filter((cells) =>
      cells.some(([x, y]) => isWithin(x - left, width) && isWithin(y - top, height)),
    );
    if (near.length > count) yield near;
    count = near.length;
  }
}
