import { campaignJsonSchema } from '@knightlife/api';
import { InputError, jsonText } from '@knightlife/core';
import { pagesOf } from '@knightlife/protocol';
import type { Command } from 'commander';
import { detachFlag, type ForegroundFlags, WORK_FLAGS } from '../arguments/search-flags.ts';
import { examples, flag, LEDGER_FLAGS, type SharedFlags, subcommand } from '../arguments/subcommand.ts';
import { seconds } from '../arguments/values.ts';
import { withApi } from '../connection.ts';
import { readCampaign } from '../files/campaign-file.ts';
import { followCampaign, printCampaign, runCampaign } from '../follow/follow-campaign.ts';
import { unattendedWarning } from '../follow/stillness.ts';
import { watching } from '../follow/watcher.ts';
import { note, print, printStream } from '../terminal/output.ts';
import { campaignTable } from '../views/campaign.ts';
import { commandLine } from '../views/command-line.ts';
import { jsonListing, textListing } from '../views/listings.ts';

type MoreFlags = ForegroundFlags & Partial<Record<'maxCpu' | 'maxCpuEach' | 'maxTime', number>>;

const RESTART_DETAILS =
  'With no coordinator running, it runs here. A running coordinator takes it over, and the command returns at once.';

async function run(path: string, flags: ForegroundFlags): Promise<void> {
  const campaign = await readCampaign(path);
  await runCampaign(flags, (api) =>
    api.launchCampaign(campaign.file).catch((error) => Promise.reject(campaign.blame(error))),
  );
}

function list(flags: SharedFlags): Promise<void> {
  return withApi(flags, 'read', (api) => {
    const pages = pagesOf(api.campaigns);
    const onEmpty = (): void => note('No campaigns yet.');
    return printStream(flags.json ? jsonListing(pages) : textListing(pages, campaignTable, onEmpty));
  });
}

function showStatus(id: string | undefined, flags: SharedFlags & { watch?: boolean }): Promise<void> {
  if (id === undefined && flags.watch) throw new InputError("--watch needs a campaign's id");
  if (id === undefined) return list(flags);
  return watching(flags, 'read', async (watcher) => {
    const status = await watcher.api.campaign({ id });
    if (status.state === 'running' && watcher.connection.where === 'ledger') {
      const resume = commandLine(flags, `campaign resume ${status.id}`);
      note(unattendedWarning(watcher.connection, 'campaign', resume));
    }
    printCampaign(flags, flags.watch ? await followCampaign(watcher, status) : status);
  });
}

function extend(id: string, flags: MoreFlags): Promise<void> {
  const { maxCpu, maxCpuEach, maxTime } = flags;
  if (!(maxCpu ?? maxCpuEach ?? maxTime))
    throw new InputError('say what to extend: --max-cpu, --max-cpu-each or --max-time');
  return runCampaign(flags, (api) => api.extendCampaign({ id, maxCpu, maxCpuEach, maxTime }), false);
}

export function addCampaign(program: Command): void {
  const parent = program
    .command('campaign')
    .helpCommand(false)
    .description('Run many searches from a file, cheapest first, within budgets')
    .addHelpText('after', examples(['campaign frontier.yaml --detach', 'campaign status 3fa4']));

  subcommand(parent, {
    usage: 'run <FILE>',
    summary: 'Launch the campaign in a YAML or JSON file, or resume it; "run" may be left out',
    flags: [detachFlag()],
    shared: WORK_FLAGS,
    examples: ['campaign frontier.yaml', 'campaign frontier.yaml --detach'],
    isDefault: true,
  }).action(run);

  subcommand(parent, {
    usage: 'status [ID]',
    summary: 'List the campaigns, or report on one',
    flags: [flag('--watch', 'keep showing progress until it stops running')],
    shared: LEDGER_FLAGS,
    examples: ['campaign status', 'campaign status 3fa4 --watch'],
  }).action(showStatus);

  subcommand(parent, {
    usage: 'pause <ID>',
    summary: 'Pause a campaign and its searches',
    shared: LEDGER_FLAGS,
    examples: ['campaign pause 3fa4'],
  }).action(async (id: string, flags: SharedFlags) =>
    printCampaign(flags, await withApi(flags, 'write', (api) => api.pauseCampaign({ id }))),
  );

  subcommand(parent, {
    usage: 'resume <ID>',
    summary: 'Go on with a campaign',
    details: RESTART_DETAILS,
    flags: [detachFlag()],
    shared: WORK_FLAGS,
    examples: ['campaign resume 3fa4'],
  }).action((id: string, flags: ForegroundFlags) =>
    runCampaign(flags, (api) => api.resumeCampaign({ id }), false),
  );

  subcommand(parent, {
    usage: 'extend <ID>',
    summary: "Add to a campaign's budgets, and go on with it",
    details: RESTART_DETAILS,
    flags: [
      flag('--max-cpu <TIME>', 'this much more CPU time in all', seconds),
      flag('--max-cpu-each <TIME>', 'this much more for each search', seconds),
      flag('--max-time <TIME>', 'pause this long from now', seconds),
      detachFlag(),
    ],
    shared: WORK_FLAGS,
    examples: ['campaign extend 3fa4 --max-cpu 2d --max-cpu-each 1h'],
  }).action(extend);

  subcommand(parent, {
    usage: 'schema',
    summary: "Print the JSON Schema of a campaign's file",
    shared: [],
    examples: ['campaign schema > campaign.schema.json'],
  }).action(() => print(jsonText(campaignJsonSchema(), 2)));
}
