import type { Signal } from '@/lib/health/inspections/evidence/signals';
import type { Line, Point } from '@/lib/health/inspections/lines';
import type { TimeRange } from '@/lib/platform/range';
import type { Examine } from '../clue';
import type { Facts } from '../facts';
import type { ServiceResources } from '../sources/resources';
import { quote } from '../words/quote';
import { countLive, examinationOf, placeOfService, spanOf, type Finding } from './finding';

export interface Resourced {
  id: string;
  name: string;
  lines: ServiceResources;
  span: TimeRange;
  /** How a sentence names one of its instances. */
  who: (instance: string) => string;
}

/** Evidence that is found in each service's own metrics. */
export function examineResources(
  what: string,
  signals: Signal[],
  find: (service: Resourced, facts: Facts) => Finding[],
): Examine {
  return (facts, symptom) => {
    const span = spanOf(facts.scope, symptom);
    const looks = Array.from(facts.resources, ([id, lines]) => {
      const place = placeOfService(facts.scope, id);
      const { name } = place;
      const isAlone = Object.values(lines).every((instances) => instances.length === 1);
      const who = (instance: string) => (isAlone ? name : `${name} (${quote(instance)})`);
      const live = countLive(span, ...signals.map((signal) => lines[signal]));
      return { place, what, signals: live, findings: find({ id, name, lines, span, who }, facts) };
    });
    return examinationOf(facts.scope, looks);
  };
}

/** Each line in percent of what its partner was at the time. Partners under other names count for all. */
export function inPercentOf(lines: Line[] = [], wholes: Line[] = []): Line[] {
  const arePaired = wholes.some((whole) => lines.some(({ name }) => name === whole.name));
  return lines.flatMap(({ name, points }) => {
    const [whole] = wholes
      .filter((each) => !arePaired || each.name === name)
      .sort((a, b) => b.points.at(-1)![1] - a.points.at(-1)![1]);
    if (!whole) return [];
    let at = 0;
    const shares = points.flatMap(([time, value]): Point[] => {
      while ((whole.points[at + 1]?.[0] ?? Infinity) <= time) at++;
      const size = whole.points[at]![1];
      return size > 0 ? [[time, (100 * value) / size]] : [];
    });
    return { name, points: shares };
  });
}
