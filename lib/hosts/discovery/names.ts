/** The service that a name suggests: without a unit's suffix and instance, or Compose's replica number. */
export function serviceNameOf(kind: string, name: string): string {
  const bare =
    kind === 'unit' ? name.replace(/(@.*)?\.service$/, '') : name.replace(/(?<=[-_].+)[-_]\d{1,2}$/, '');
  const fit = bare
    .replace(/[/\\\p{Cc}]/gu, '-')
    .slice(0, 100)
    .trim();
  return /[^.]/.test(fit) ? fit : kind;
}

/** The names of services that are taken to be this workload, best first. */
export const namesakesOf = (kind: string, name: string) =>
  kind === 'port' ? [] : [name, name.replace(/\.service$/, ''), serviceNameOf(kind, name)];
