import { extname } from 'node:path';
import {
  CONWAY_LIFE,
  decodeApgcode,
  drawGif,
  drawSvg,
  formatRule,
  InputError,
  KNIGHT_LIFE,
  parseRule,
  quoted,
  type Rule,
  readRle,
  replayObject,
  writeRle,
} from '@knightlife/core';
import { NotFoundError } from '@knightlife/protocol';
import type { Command } from 'commander';
import { flag, LEDGER_FLAGS, type SharedFlags, subcommand } from '../arguments/subcommand.ts';
import { withApi } from '../connection.ts';
import { saveFile } from '../files/bytes.ts';
import { printResult } from '../terminal/output.ts';
import { patternCard, type Shown } from '../views/pattern-card.ts';

function picturePath(path: string): string {
  if (['.svg', '.gif'].includes(extname(path).toLowerCase())) return path;
  throw new InputError(`${quoted(path)} must end in .svg or .gif`);
}

function pictureOf(shown: Shown, path: string): string | Uint8Array {
  const cells = readRle(shown.rle);
  return extname(path).toLowerCase() === '.svg'
    ? drawSvg(cells)
    : drawGif(cells, parseRule(shown.rule), shown);
}

/** A code does not name its rule: it is taken under the first of `rules` in which it is an object. */
function decode(code: string, rules: readonly Rule[]): Shown {
  const refusals: unknown[] = [];
  for (const rule of rules) {
    try {
      const object = replayObject(code, rule);
      const rle = writeRle(decodeApgcode(code), rule);
      return { ...object, rule: formatRule(rule), count: 0, rle, foundBy: null, foundAt: null, findings: [] };
    } catch (error) {
      refusals.push(error);
    }
  }
  throw refusals[0];
}

async function show(typed: string, flags: SharedFlags & { out?: string }): Promise<void> {
  const code = typed.trim().toLowerCase();
  const { rule, out } = flags;
  const shown: Shown = await withApi(flags, 'read', (api) => api.pattern({ code, rule })).catch((error) => {
    if (!(error instanceof NotFoundError)) throw error;
    return decode(code, rule ? [parseRule(rule)] : [KNIGHT_LIFE, CONWAY_LIFE]);
  });
  if (out) await saveFile(out, pictureOf(shown, out));
  if (!out || flags.json) printResult(flags, shown, patternCard);
}

export function addShow(program: Command): void {
  subcommand(program, {
    usage: 'show <CODE>',
    summary: 'Draw a pattern, with its facts and its RLE',
    details: `A code that is not in the catalogue is decoded and replayed: in Knight Life, or failing that in Conway's Life, unless --rule says otherwise.`,
    flags: [flag('--out <FILE>', 'write a picture instead: FILE.svg, or an animated FILE.gif', picturePath)],
    shared: [...LEDGER_FLAGS, 'rule'],
    examples: ['show xq4_153 --rule B3/S23', 'show xq4_153 --out glider.gif'],
  }).action(show);
}
