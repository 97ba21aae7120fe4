import type { Diagnosis } from '@/lib/incidents/cause';
import type { Scope } from '../scope';
import { graphOf } from '../rank/graph';

type Findings = Pick<Diagnosis, 'symptom' | 'confidence' | 'causes' | 'fixes' | 'signals'>;

const MOST_EVIDENCE = 3;

const LEAD_IN = {
  strong: 'The cause',
  moderate: 'The likely cause',
  thin: 'The evidence is thin. The best lead',
};

const sentence = (text: string) => (/[.!?]$/.test(text) ? text : `${text}.`);
const clockOf = (ts: number) => `${new Date(ts).toISOString().slice(11, 16)} UTC`;

function describeWay(scope: Scope, culpritId: string | null): string[] {
  if (!culpritId || !scope.candidates.has(culpritId)) return [];
  const names = graphOf(scope)
    .wayTo(culpritId)
    .map((id) => scope.candidates.get(id)!.name);
  if (names.length < 2) return [];
  const between = names.slice(1, -1).reverse();
  const through = between.length > 0 ? ` through ${new Intl.ListFormat('en-GB').format(between)}` : '';
  return [`The trouble spreads from ${names.at(-1)}${through} to ${names[0]}.`];
}

/** The findings as a few short paragraphs. */
export function explain(scope: Scope, { symptom, confidence, causes, fixes, signals }: Findings): string {
  const [first, ...others] = causes;
  if (!symptom) {
    const name = scope.candidates.get(scope.serviceId ?? '')?.name ?? scope.host ?? 'it';
    return signals > 0
      ? `Nothing looks wrong with ${name} or what it depends on: none of ${signals} signals shows trouble.`
      : `kogut has no data on ${name} for this time, so it cannot tell whether anything is wrong.`;
  }
  const opening = `${sentence(symptom.text)} It began at about ${clockOf(symptom.began)}.`;
  if (!first || confidence === 'none')
    return `${opening}\n\nkogut examined ${signals} signals and none of them accounts for it, so it names no cause.`;

  const evidence = first.evidence.slice(0, MOST_EVIDENCE).map(({ text }) => sentence(text));
  const rivals = confidence === 'strong' ? [] : others.slice(0, 2).map(({ title }) => sentence(title));
  return [
    opening,
    [
      `${LEAD_IN[confidence]}: ${sentence(first.title)}`,
      ...evidence,
      ...describeWay(scope, first.serviceId),
    ].join(' '),
    ...(rivals.length > 0 ? [`Also possible: ${rivals.join(' ')}`] : []),
    ...fixes.slice(0, 1).map((fix) => `What to do first: ${sentence(fix)}`),
  ].join('\n\n');
}
