import { availableParallelism } from 'node:os';
import { DEFAULT_SAMPLE_SECONDS, type Estimate, estimateRequest } from '@knightlife/api';
import { validate } from '@knightlife/protocol';
import { KINDS } from '@knightlife/searches/describe';
import type { Command } from 'commander';
import { CommandQuestions } from '../arguments/questions.ts';
import { searchFlags } from '../arguments/search-flags.ts';
import { examples, flag, LEDGER_FLAGS, type SharedFlags, subcommand } from '../arguments/subcommand.ts';
import { seconds } from '../arguments/values.ts';
import { withApi } from '../connection.ts';
import { printResult } from '../terminal/output.ts';
import { estimateSummary } from '../views/estimate.ts';
import { sections } from '../views/layout.ts';

/** However many searches share the time, each gets enough to compile its kernel and run a little. */
const LEAST_SECONDS = 0.5;

async function estimate(questions: CommandQuestions, command: Command): Promise<void> {
  const flags = command.opts<SharedFlags & { sampleTime?: number }>();
  const specs = (await questions.specs(command.processedArgs, flags)).flat();
  const sampleSeconds = flags.sampleTime ?? Math.max(DEFAULT_SAMPLE_SECONDS / specs.length, LEAST_SECONDS);
  const requests = specs.map((spec) => validate(estimateRequest, { spec, sampleSeconds }));
  // One thread takes the sample, whatever number would run the search.
  const estimates = await withApi({ ...flags, threads: 1 }, 'read', async (api, { where }) => {
    const threads = where === 'ledger' ? (flags.threads ?? availableParallelism()) : undefined;
    const all: Estimate[] = [];
    for (const request of requests) all.push(await api.estimate({ ...request, threads }));
    return all;
  });
  printResult(flags, estimates.length > 1 ? estimates : estimates[0], () =>
    sections(...estimates.map(estimateSummary)),
  );
}

export function addEstimate(program: Command): void {
  const parent = program
    .command('estimate')
    .description('Say what a search will cost, without launching it')
    .addHelpText('after', examples(Object.values(KINDS).map((kind) => `estimate ${kind.examples[0]}`)));
  for (const [name, kind] of Object.entries(KINDS)) {
    const questions = new CommandQuestions(name, kind);
    const help = `how long to sample each search (default: ${DEFAULT_SAMPLE_SECONDS}s in all)`;
    const command = subcommand(parent, {
      usage: questions.usage,
      summary: kind.summary,
      details: 'It takes all that "search" does, and launches nothing.',
      flags: [
        ...questions.flags,
        flag('--sample-time <TIME>', help, seconds),
        ...searchFlags().map((option) => option.hideHelp()),
      ],
      shared: [...LEDGER_FLAGS, 'threads', 'rule'],
      examples: [`estimate ${kind.examples[0]}`],
    });
    command.action(() =>
      estimate(questions, command).catch((error) =>
        Promise.reject(questions.blame(error, command.processedArgs)),
      ),
    );
  }
}
