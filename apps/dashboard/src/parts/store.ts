import { useLayoutEffect, useState } from 'preact/hooks';

/** One value shared by the whole page. */
export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  /** A hook: the value, with the component drawn again whenever it changes. */
  use(): Value;
}

export function createStore<Value>(initial: Value): Store<Value> {
  let current = initial;
  const listeners = new Set<(value: Value) => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener(value);
    },
    use() {
      const [, listener] = useState(current);
      useLayoutEffect(() => {
        listeners.add(listener);
        listener(current);
        return () => void listeners.delete(listener);
      }, []);
      return current;
    },
  };
}
