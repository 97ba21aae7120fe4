const LONGEST_NAME = 100;
const LONGEST_QUALIFIER = 30;

/** Any text as a name that a service may have. */
export function validName(text: string, maxLength = LONGEST_NAME): string {
  const fit = text
    .replace(/^[/\\]+/, '')
    .replace(/[/\\\p{Cc}]/gu, '-')
    .slice(0, maxLength)
    .replace(/\p{Surrogate}/gu, '')
    .trim();
  return /[^.]/.test(fit) ? fit : 'unknown_service';
}

/** Names for one workload, best first and without end: `api`, `api.billing`, `api.billing-2`, each with `@staging`. */
export function* namesFor(name: string, qualifiers: string[], environment: string | null): Generator<string> {
  const ending = environment === null ? '' : `@${validName(environment, LONGEST_QUALIFIER)}`;
  const withSuffix = (suffix: string) =>
    validName(name, LONGEST_NAME - suffix.length - ending.length) + suffix + ending;
  const suffixes = ['', ...qualifiers.map((qualifier) => `.${validName(qualifier, LONGEST_QUALIFIER)}`)];
  yield* suffixes.map(withSuffix);
  for (let number = 2; ; number++) yield withSuffix(`${suffixes.at(-1)}-${number}`);
}
