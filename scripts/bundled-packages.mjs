import { readFile } from 'node:fs/promises';
import { inCheckout } from './checkout.mjs';

/** zod's messages in other languages would be half of the bundle. */
export const englishOnly = {
  name: 'zod in English only',
  setup(bundler) {
    const contents = "export { default as en } from './en.js';";
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents }));
  },
};

/** omggif has no licence file: its terms are the comment that opens its source. */
async function licenceOf(name) {
  const read = (file) => readFile(inCheckout(`node_modules/${name}/${file}`), 'utf8');
  if (name !== 'omggif') return read('LICENSE');
  return /^(\/\/.*\n)+/.exec(await read('omggif.js'))[0].replace(/^\/\/ ?/gm, '');
}

/** The terms of every package in the bundle, which must travel with its code. */
export async function licencesOf(inputs) {
  const names = new Set(inputs.flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  const texts = await Promise.all([...names].map(async (name) => `# ${name}\n\n${await licenceOf(name)}`));
  return texts.join('\n\n');
}
