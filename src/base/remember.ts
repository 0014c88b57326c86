const MOST_REMEMBERED = 200_000;

/** Remembers a pure function's results, and forgets them all when there are too many. */
export function remembering<T extends NonNullable<unknown>>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}
