import type { Verification, VerifyOptions } from '@knightlife/api';
import { InputError, plainText, share } from '@knightlife/core';
import { ASSURANCE_MEANINGS } from '@knightlife/protocol';
import type { Command } from 'commander';
import { WORK_FLAGS } from '../arguments/search-flags.ts';
import { flag, type SharedFlags, subcommand } from '../arguments/subcommand.ts';
import { percent } from '../arguments/values.ts';
import { withApi } from '../connection.ts';
import { EXIT } from '../exit-status.ts';
import { kindOfPath } from '../files/bytes.ts';
import { readManifest } from '../files/manifest-file.ts';
import { logPace } from '../follow/log-pace.ts';
import { isLiveTerminal, LiveRegion } from '../terminal/live-region.ts';
import { printResult } from '../terminal/output.ts';
import { paint } from '../terminal/paint.ts';
import { tuneV8 } from '../v8-flags.ts';
import { commandLine } from '../views/command-line.ts';
import { type Section, sections, table } from '../views/layout.ts';

function consequences({ state, quarantined }: Verification, id: string, flags: SharedFlags): Section {
  if (!quarantined) return null;
  if (state === 'done')
    return "The coordinator's own run agrees with the ledger, which is unchanged. Suspect this machine.";
  const taken =
    quarantined.length > 0
      ? `Quarantined, with every unit taken back: ${quarantined.join(', ')}.`
      : 'The unit is taken back.';
  const rest =
    state === 'running' ? 'The coordinator is at it.' : `To do it: ${commandLine(flags, `resume ${id}`)}`;
  return `${taken} The result is withdrawn until the work is done again. ${rest}`;
}

function checkList(verification: Verification, subject: string, flags: SharedFlags): string {
  const { claim, passed, checks, assurance } = verification;
  const rows = checks.map((check) => [
    check.passed ? paint.green('passed') : paint.red('FAILED'),
    check.name,
    plainText(check.detail),
  ]);
  return sections(
    plainText(claim),
    table(['result', 'check', 'detail'], rows),
    paint.bold(passed ? 'Verified: every check passed.' : 'Not verified.'),
    passed &&
      assurance &&
      `${assurance === 'independent' ? 'Assurance' : 'Assurance before these checks'}: ${assurance}; ${ASSURANCE_MEANINGS[assurance]}.`,
    consequences(verification, subject, flags),
  );
}

function progressOn(region: LiveRegion): VerifyOptions['onProgress'] {
  const isLineDue = logPace();
  return (check, fraction) => {
    const line = `${check}: ${share(fraction)} of the sample`;
    if (isLiveTerminal) region.draw([line]);
    else if (isLineDue()) region.log(line);
  };
}

async function verify(subject: string, flags: SharedFlags & VerifyOptions): Promise<void> {
  const { rerun, independent, onWorkers, threads } = flags;
  if (onWorkers && !independent) throw new InputError('--on-workers needs --independent PERCENT');
  const isId = /^[0-9a-f]+$/i.test(subject) && (await kindOfPath(subject)) !== 'file';
  const region = new LiveRegion();
  const options = { rerun, independent, onWorkers, threads, onProgress: progressOn(region) };
  const { verifyDocument, verifySearch } = await import('@knightlife/runtime');
  tuneV8();
  const verifying = isId
    ? verifySearch((need, use) => withApi(flags, need, use), subject, options)
    : verifyDocument(await readManifest(subject), options);
  const verification = await verifying.finally(() => region.erase());
  if (!verification.passed) process.exitCode = EXIT.failed;
  printResult(flags, verification, () => checkList(verification, subject, flags));
}

export function addVerify(program: Command): void {
  subcommand(program, {
    usage: 'verify <ID|FILE>',
    summary: 'Check that a search, or an exported manifest, is whole and adds up',
    details:
      'A FILE needs no ledger. Only --rerun and --independent catch results that were forged consistently. In a ledger, a unit that fails them is taken back.',
    flags: [
      flag('--rerun <PERCENT>', 'also compute this share of the units again', percent),
      flag(
        '--independent <PERCENT>',
        'check this share of the units by plain means, apart from the engine',
        percent,
      ),
      flag('--on-workers', "run that check on the coordinator's workers"),
    ],
    shared: WORK_FLAGS,
    examples: ['verify 3fa4', 'verify 6x6.json --rerun 10', 'verify 3fa4 --independent 100'],
  }).action(verify);
}
