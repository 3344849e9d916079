import { COMMAND, NO_EXTRA_CERTIFICATES, outputOf, Program, tempFolder } from '../test/support/index.ts';

export interface Measurement {
  stdout: string;
  /** User and system time, of every thread. */
  cpuSeconds: number;
  wallSeconds: number;
}

/** One line of the benchmark's report. */
export type Figure = [what: string, value: string];

/** Runs a program to its end. The shell's `times` gives the CPU time of a child, which Node cannot. */
export async function measure(file: string, args: string[]): Promise<Measurement> {
  const start = performance.now();
  const output = await outputOf('sh', ['-c', '"$@" && echo && times', 'sh', file, ...args], {
    env: NO_EXTRA_CERTIFICATES,
  });
  const wallSeconds = (performance.now() - start) / 1000;
  const lines = output.trimEnd().split('\n');
  const times = [...lines.at(-1)!.matchAll(/(\d+)m([\d.]+)s/g)];
  const cpuSeconds = times.reduce(
    (sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds),
    0,
  );
  return { stdout: lines.slice(0, -2).join('\n'), cpuSeconds, wallSeconds };
}

/** The whole command: no audits, an empty data folder, and one thread unless told otherwise. */
export function searchArguments(search: string[], threads: number = 1): string[] {
  return [
    COMMAND,
    'search',
    ...search,
    '--audit',
    '0',
    '--threads',
    `${threads}`,
    '--data',
    tempFolder(),
    '--json',
  ];
}

export function measureSearch(search: string[], threads?: number): Promise<Measurement> {
  return measure(process.execPath, searchArguments(search, threads));
}

/** Runs Node to its end, and gives what the process used by its own account. */
export async function usageOf(
  args: string[],
): Promise<{ stdout: string; cpuSeconds: number; megabytes: number }> {
  const report = `import { isMainThread } from 'node:worker_threads';
    if (isMainThread) process.on('exit', () => console.error(JSON.stringify({ msg: 'usage', ...process.resourceUsage() })));`;
  const program = new Program(process.execPath, [
    '--import',
    `data:text/javascript,${encodeURIComponent(report)}`,
    ...args,
  ]);
  const { stdout, stderr, status } = await program.ended;
  if (status !== 0) throw new Error(stderr);
  const usage = program.logs('usage')[0] as unknown as NodeJS.ResourceUsage;
  return {
    stdout,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: usage.maxRSS / 1024,
  };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

/** Takes turns between the contenders, so that the machine's moods fall on all alike. Gives each one's median. */
export async function sideBySide(rounds: number, contenders: (() => Promise<number>)[]): Promise<number[]> {
  const samples = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) samples[index]!.push(await contender());
  }
  return samples.map(median);
}

/** `theirs` is missing when the outside program was not given. */
export function comparison(ours: number, theirs: number | undefined, option: string): string {
  if (theirs === undefined) return `${ours.toFixed(2)} s (give ${option} for a ratio)`;
  return `${ours.toFixed(2)} s against ${theirs.toFixed(2)} s: ${(theirs / ours).toFixed(1)} times as fast`;
}
