import { plainText } from '../formats/plain-text.ts';
import { atOrigin, boundingBox, type Pattern, patternOf, translate } from '../pattern.ts';
import { CELL_INSET, CELL_RADIUS, COLOURS, cellSizeFor, MARGIN, type PictureOptions } from './look.ts';

export interface SvgOptions extends PictureOptions {
  /** Shown by browsers as a tooltip, and read out by screen readers. */
  readonly title?: string;
}

/** Past this many cells a side, several share one square, which bounds the size of the file. */
const LONGEST_SIDE = 512;

function colour(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, '0')}`;
}

function xmlText(text: string): string {
  return plainText(text)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** One path for all cells: each is a small square, which a thick round-cornered stroke fills out. */
function cellsPath(cells: Pattern): string {
  const inset = (CELL_INSET + CELL_RADIUS).toFixed(2);
  const side = (1 - 2 * (CELL_INSET + CELL_RADIUS)).toFixed(2).slice(1);
  const squares = cells.map(([x, y]) => `M${x} ${y}h${side}v${side}h-${side}z`).join('');
  const paint = `fill="${colour(COLOURS.live)}" stroke="${colour(COLOURS.live)}"`;
  const stroke = `stroke-width="${2 * CELL_RADIUS}" stroke-linejoin="round"`;
  return `<path transform="translate(${inset} ${inset})" ${paint} ${stroke} d="${squares}"/>`;
}

/** The pattern as a whole SVG document. */
export function drawSvg(pattern: Pattern, options: SvgOptions = {}): string {
  const box = boundingBox(pattern);
  const scale = Math.max(1, Math.ceil(Math.max(box.width, box.height) / LONGEST_SIDE));
  const squares = patternOf(
    atOrigin(pattern).map(([x, y]) => [Math.floor(x / scale), Math.floor(y / scale)]),
  );
  const width = Math.ceil(box.width / scale) + 2 * MARGIN;
  const height = Math.ceil(box.height / scale) + 2 * MARGIN;
  const cellSize = cellSizeFor(Math.max(width, height), options);
  const title = options.title ?? `A pattern of ${pattern.length} cells`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width * cellSize}" height="${height * cellSize}" viewBox="0 0 ${width} ${height}">`,
    `<title>${xmlText(title)}${scale > 1 ? ` (each square is ${scale}x${scale} cells)` : ''}</title>`,
    '<pattern id="board" width="2" height="2" patternUnits="userSpaceOnUse">',
    `<path fill="${colour(COLOURS.darkSquare)}" d="M0 0h2v2H0z"/>`,
    `<path fill="${colour(COLOURS.lightSquare)}" d="M0 0h1v2h1V1H0z"/>`,
    '</pattern>',
    `<rect width="${width}" height="${height}" rx="0.4" fill="url(#board)"/>`,
    cellsPath(translate(squares, MARGIN, MARGIN)),
    '</svg>\n',
  ].join('\n');
}
