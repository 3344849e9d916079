import { counted, figure, formatVelocity, velocityOfMotion } from '@knightlife/core';
import { exhibitText } from '../../packages/atlas/src/exhibit.ts';
import { commandOf, type Contents, picture } from './contents.ts';
import { fenced, link, listed, sentences, table } from './markdown.ts';

function velocitiesOf(gliders: Contents['gliders']): string[] {
  return gliders.map(({ facts }) => formatVelocity(velocityOfMotion(facts)));
}

/** The smallest of each speed and slope. */
function ofEachPace(gliders: Contents['gliders']): Contents['gliders'] {
  const paces = gliders.map(({ facts }) => {
    const { forward, sideways, period } = velocityOfMotion(facts);
    return `${forward / period} ${sideways / period}`;
  });
  return gliders.filter((_, place) => paces.indexOf(paces[place]!) === place);
}

export function travelAnswer({ gliders }: Contents): string {
  const [smallest] = gliders;
  if (!smallest) return 'These searches have found no glider.';
  return sentences(
    `Yes. There are gliders at ${ofEachPace(gliders).length} speeds and slopes, or ${gliders.length} velocities if longer periods count apart.`,
    `The smallest here has ${smallest.facts.population} cells. There is none published that we know of.`,
  );
}

export function smallestGlider(contents: Contents): string {
  const [smallest] = contents.gliders;
  return smallest ? picture(contents, smallest) : '';
}

function speedRemark({ gliders }: Contents): string {
  const slower = gliders.filter(({ facts: { dx, dy, period } }) => Math.abs(dx) + Math.abs(dy) < period);
  return slower.length === 0
    ? 'Every glider here travels at that limit. We know of no slower one.'
    : `Slower than that limit: ${listed(velocitiesOf(slower))}.`;
}

export function gliderSection(contents: Contents): string {
  const { gliders } = contents;
  const rows = gliders.map((glider, index) => [
    link(velocitiesOf(gliders)[index]!, glider.path),
    figure(glider.facts.population),
    picture(contents, glider),
    commandOf(glider),
  ]);
  const headings = ['velocity', '>cells', 'smallest here', 'to find it again'];
  return `${speedRemark(contents)}\n\n${table(headings, rows)}`;
}

export function gliderGallery(contents: Contents): string {
  const gliders = ofEachPace(contents.gliders);
  return table(velocitiesOf(gliders), [
    gliders.map((glider) => picture(contents, glider)),
    gliders.map(({ facts }) => counted(facts.population, 'cell')),
  ]);
}

export function smallestRle({ gliders: [smallest] }: Contents): string {
  return smallest ? fenced(exhibitText(smallest).replace(/^#.*\n/gm, '')) : '';
}

export function huntTable({ hunts }: Contents): string {
  const rows = hunts.map(({ spec, nodes, gliders, depth }) => [
    formatVelocity(spec),
    spec.symmetry ?? 'any',
    figure(nodes),
    figure(gliders),
    counted(depth, 'row'),
  ]);
  return rows.length > 0
    ? table(['velocity', 'symmetry', '>nodes', '>gliders', '>longest partial'], rows)
    : 'None has been run.';
}
