export const isGlob = (name: string) => /[*?]/.test(name);

/** `*` stands for any characters, and `?` for one. */
export function matcherOf(globs: string[]): (name: string) => boolean {
  const sources = globs.map((glob) =>
    glob.replace(/\*+|\W/g, (sign) => (sign.startsWith('*') ? '.*' : sign === '?' ? '.' : `\\${sign}`)),
  );
  const pattern = new RegExp(`^(?:${sources.join('|')})$`);
  return (name) => pattern.test(name);
}
