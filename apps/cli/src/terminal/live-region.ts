import { note } from './output.ts';

const NO_WRAP = '\x1b[?7l';
const WRAP = '\x1b[?7h';
const ERASE_LINE = '\x1b[2K';
const ERASE_BELOW = '\x1b[J';

export const isLiveTerminal = Boolean(process.stderr.isTTY) && process.env.TERM !== 'dumb';

/** The last few lines of a terminal, drawn again and again in place. In a pipe it draws nothing. */
export class LiveRegion {
  private height = 0;

  draw(lines: readonly string[]): void {
    if (!isLiveTerminal) return;
    // The cursor finds its way back only if no line wraps and none scrolls off the top.
    const shown = lines.slice(0, (process.stderr.rows || 24) - 1);
    const back = this.height > 0 ? `\r\x1b[${this.height}A` : '';
    const text = shown.map((line) => `${ERASE_LINE}${line}\n`).join('');
    process.stderr.write(`${back}${NO_WRAP}${text}${WRAP}${ERASE_BELOW}`);
    this.height = shown.length;
  }

  erase(): void {
    if (this.height > 0) this.draw([]);
  }

  /** Prints a line that stays. The next drawing comes under it. */
  log(line: string): void {
    this.erase();
    note(line);
  }
}
