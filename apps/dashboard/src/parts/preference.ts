import { createStore, type Store } from './store.ts';

/** A browser may be set to refuse storage; the preference then lasts until the page is closed. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** Text that this browser remembers between visits. It is empty until it is set. */
export function createPreference(name: string): Store<string> {
  const key = `knightlife.${name}`;
  const store = createStore(withStorage((storage) => storage.getItem(key)) ?? '');
  return {
    ...store,
    set(value) {
      withStorage((storage) => (value ? storage.setItem(key, value) : storage.removeItem(key)));
      store.set(value);
    },
  };
}
