import picocolors from 'picocolors';

const { NO_COLOR, TERM } = process.env;

/** Colour only where a person reads both streams. */
export const paint = picocolors.createColors(
  Boolean(process.stdout.isTTY && process.stderr.isTTY) && !NO_COLOR && TERM !== 'dumb',
);

/** Lets the dead cells of a drawing recede. */
export function dimDots(drawing: string): string {
  return drawing.replace(/·[· ]*/g, (dots) => paint.dim(dots));
}
