import type { Diagnosis } from './cause';

/** Long words are cut, so that "refuses connections" repeats "Connection refused". */
const wordsOf = (text: string) =>
  (text.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? []).map((word) => word.replace(/^(\p{L}{5}).+/u, '$1'));
/** Shorter ones, such as "is" and "the", tell nothing, unless they are figures. */
const isTelling = (word: string) => word.length > 3 || /\d/.test(word);

/** What was found before it turned critical explains the warning, not the outage. */
export function currentCause(incident: {
  cause: Diagnosis | null;
  escalatedAt: number | null;
}): Diagnosis | null {
  const { cause, escalatedAt } = incident;
  return cause && cause.madeAt >= (escalatedAt ?? 0) ? cause : null;
}

/** The leading cause on one line; null without one, or when it only repeats what the incident says. */
export function describeCause(
  { title, detail, service }: { title: string; detail: string | null; service: string | null },
  { rootCause, causes: [leading] }: Diagnosis,
): string | null {
  if (!leading) return null;
  const sentence = (rootCause ?? leading.title).replace(/\s+/g, ' ');
  const said = new Set(wordsOf(`${title} ${detail ?? ''} ${service ?? ''}`));
  const isElsewhere = leading.service !== null && leading.service !== service;
  return isElsewhere || wordsOf(sentence).some((word) => isTelling(word) && !said.has(word))
    ? sentence
    : null;
}
