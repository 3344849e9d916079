type Chore = () => unknown;

const chores: Chore[] = [];

/** Everything in test/support registers its own undoing here. */
export function atCleanUp(chore: Chore): void {
  chores.push(chore);
}

/** Runs after each test file. A file whose tests share nothing can add `afterEach(cleanUp)`. */
export async function cleanUp(): Promise<void> {
  for (const chore of chores.splice(0).reverse()) await chore();
}
