import type { Frontier } from '@knightlife/searches/rows/frontier.ts';
import type { FrontRecord } from '../../packages/atlas/src/search-list.ts';
import { type Contents, readContents } from './contents.ts';
import { frontierOfAtlas, frontierTable } from './frontier.ts';
import {
  gliderGallery,
  gliderSection,
  huntTable,
  smallestGlider,
  smallestRle,
  travelAnswer,
} from './gliders.ts';
import { collisionTable, growthTable, gunAnswer, gunSearches } from './guns.ts';
import { holdoutTable } from './holdouts.ts';
import { lifespanAnswer, lifespanTable, symmetricLifespans } from './lifespans.ts';
import { fenced } from './markdown.ts';
import { periodsAnswer, periodTable } from './periods.ts';
import { manifestNote } from './proofs.ts';
import { partSearches, reactionTable, roadToGun } from './reactions.ts';

function answers(contents: Contents): string {
  return [
    `- **[Can a pattern travel?](gliders.md)** ${travelAnswer(contents)}`,
    `- **[Is there a gun?](guns.md)** ${gunAnswer(contents)}`,
    `- **[Which periods exist?](periods.md)** ${periodsAnswer(contents)}`,
    `- **[How long can a small seed live?](lifespans.md)** ${lifespanAnswer(contents)}`,
  ].join('\n');
}

const SECTIONS: Record<string, (contents: Contents, frontier: Frontier<FrontRecord>[]) => string> = {
  picture: smallestGlider,
  answers,
  gallery: gliderGallery,
  smallest: smallestRle,
  road: roadToGun,
  open: ({ folder }) => folder.read('open.yaml', (text) => fenced(text, 'yaml')),
  gliders: gliderSection,
  hunts: huntTable,
  upright: (contents, frontier) => frontierTable(contents, frontier, 'upright'),
  gutter: (contents, frontier) => frontierTable(contents, frontier, 'gutter'),
  along: (contents, frontier) => frontierTable(contents, frontier, 'along'),
  bounded: (contents, frontier) => frontierTable(contents, frontier, 'bounded'),
  periods: periodTable,
  lifespans: lifespanTable,
  symmetric: symmetricLifespans,
  guns: gunSearches,
  holdouts: holdoutTable,
  growth: growthTable,
  reactions: reactionTable,
  parts: partSearches,
  collisions: collisionTable,
  manifests: manifestNote,
};

const GENERATED = /<!-- generated: (\w+) -->.*?<!-- end -->/gs;

const PAGES = ['README.md', 'gliders.md', 'frontier.md', 'periods.md', 'lifespans.md', 'guns.md'];

/** The folder's pages by name, with all that stands between their markers made afresh from the other files. */
export function pagesOf(root: string): Record<string, string> {
  const contents = readContents(root);
  const frontier = frontierOfAtlas(contents);
  const filled = (page: string): string =>
    page.replace(GENERATED, (_, name: string) => {
      const section = SECTIONS[name];
      if (!section) throw new Error(`a page of the atlas asks for a section "${name}", and there is none`);
      return `<!-- generated: ${name} -->\n\n${section(contents, frontier)}\n\n<!-- end -->`;
    });
  return Object.fromEntries(PAGES.map((name) => [name, contents.folder.read(name, filled)]));
}
