/** One line of at most `length` characters. Empty when nothing is left. */
export function asLine(typed: string, length: number): string {
  const tidy = typed.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return tidy
    .slice(0, length)
    .replace(/\p{Surrogate}/gu, '')
    .trim();
}

/** People often name a monitor after its URL. */
export function asServiceName(typed: string): string {
  const bare = typed.trim().replace(/^https?:\/\/|\/$/gi, '');
  const name = asLine(bare.replace(/[/\\]/g, '-'), 100);
  return /[^.]/.test(name) ? name : 'unnamed';
}

export function asChannelName(typed: string): string {
  const plain = typed
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase();
  return (plain.match(/[a-z\d]+/g) ?? []).join('-').slice(0, 50);
}

/** Hands out each name once. Later claims get a number. */
export function uniqueNames(length: number, separator = ' '): (name: string) => string {
  const taken = new Set<string>();
  const lastNumbers = new Map<string, number>();
  return (name) => {
    let free = name;
    let number = lastNumbers.get(name) ?? 1;
    while (taken.has(free)) {
      const suffix = `${separator}${++number}`;
      free = asLine(name, length - suffix.length) + suffix;
    }
    lastNumbers.set(name, number);
    taken.add(free);
    return free;
  };
}
