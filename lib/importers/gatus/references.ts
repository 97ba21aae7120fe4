import { asLiteral } from '@/lib/config/export/print';
import type { Secret } from '@/lib/config/export/variables';

type StandIns = Map<string, string>;

/** The longest first, since one may be part of another. */
function patternOf(standIns: StandIns): RegExp {
  const sources = [...standIns.keys()].sort((a, b) => b.length - a.length);
  return new RegExp(sources.join('|').replaceAll('.', '\\.') || '(?!)', 'g');
}

/** The unset variables that `things` depend on. */
export function variablesIn(things: unknown, standIns: StandIns = new Map()): string[] {
  const found = JSON.stringify(things).match(patternOf(standIns)) ?? [];
  return [...new Set(found.map((standIn) => standIns.get(standIn)!))].sort();
}

/** Puts `${NAME}` where a stand-in was printed, or was taken for a secret. */
export function restoreReferences(
  { toml, secrets }: { toml: string; secrets: Secret[] },
  standIns: StandIns = new Map(),
): { toml: string; secrets: Secret[] } {
  const pattern = patternOf(standIns);
  const unknown = new Map(
    secrets.filter(({ value }) => value.search(pattern) >= 0).map(({ name, value }) => [name, value]),
  );
  const inlined = toml.replace(/(?<!\$)\$\{(\w+)\}/g, (whole, name: string) =>
    unknown.has(name) ? JSON.stringify(asLiteral(unknown.get(name)!)).slice(1, -1) : whole,
  );
  return {
    toml: inlined.replace(pattern, (standIn) => `\${${standIns.get(standIn)}}`),
    secrets: secrets.filter(({ name }) => !unknown.has(name)),
  };
}
