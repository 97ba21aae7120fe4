import type { TrafficImpact } from './contracts';

/** A smaller drop than this is within what ordinary days differ by. */
const NOTABLE_DROP_PERCENT = -20;

const figure = (count: number) => count.toLocaleString('en-US');

/** `212 visitors on acme.test` */
export function describeAffected({ affected, sites }: TrafficImpact): string {
  const where = sites.length > 2 ? `${sites.length} sites` : sites.join(' and ');
  return `${figure(affected)} visitor${affected === 1 ? '' : 's'} on ${where}`;
}

/** How many of the usual visitors were not seen; 0 unless traffic clearly fell. */
export function missingVisitors({ visitors, usual, changePercent }: TrafficImpact): number {
  return usual && (changePercent ?? 0) <= NOTABLE_DROP_PERCENT ? usual.visitors - visitors : 0;
}

/** `traffic 23% below usual`, or null when that is not known. */
export function describeChange({ changePercent }: TrafficImpact): string | null {
  if (changePercent === null) return null;
  if (changePercent === 0) return 'traffic as usual';
  return `traffic ${figure(Math.abs(changePercent))}% ${changePercent < 0 ? 'below' : 'above'} usual`;
}

/** One line for a message; null when nobody was there and nobody was expected. */
export function describeImpact(traffic: TrafficImpact): string | null {
  const missing = missingVisitors(traffic);
  if (traffic.affected === 0 && missing === 0) return null;
  const line = [describeAffected(traffic), describeChange(traffic)].filter(Boolean).join('; ');
  return missing > 0 ? `${line} (about ${figure(missing)} missing)` : line;
}
