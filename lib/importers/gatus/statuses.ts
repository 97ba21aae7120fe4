import { NoEquivalent } from '../draft';
import { argumentOf, optionsOf, type Condition } from './condition';

export const ALL_STATUSES = Array.from({ length: 500 }, (_, index) => 100 + index);

function equalsTest(value: string): (status: number) => boolean {
  const glob = argumentOf('pat', value)?.replace(/\*+/g, '*');
  if (glob !== undefined && /^[\d*?]{1,7}$/.test(glob)) {
    const pattern = new RegExp(`^${glob.replaceAll('?', '.').replaceAll('*', '.*')}$`);
    return (status) => pattern.test(String(status));
  }
  const options = new Set(optionsOf(value).map(numberOf));
  return (status) => options.has(status);
}

export function numberOf(value: string): number {
  if (!/^[+-]?\d+(\.\d+)?$/.test(value)) throw new NoEquivalent('kogut compares this only with a number');
  return Number(value);
}

/** Those of `statuses` that meet a condition on `[STATUS]`. */
export function statusesMeeting({ operator, value }: Condition, statuses: number[]): number[] {
  if (operator === '==' || operator === '!=') {
    const isEqual = equalsTest(value);
    return statuses.filter((status) => isEqual(status) === (operator === '=='));
  }
  const limit = numberOf(value);
  return statuses.filter((status) =>
    status === limit ? operator.endsWith('=') : status < limit === operator.startsWith('<'),
  );
}

/** Such as `200-299, 401`. */
export function statusPattern(statuses: number[]): string {
  const ranges: [from: number, to: number][] = [];
  for (const status of statuses) {
    const last = ranges.at(-1);
    if (last?.[1] === status - 1) last[1] = status;
    else ranges.push([status, status]);
  }
  return ranges.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(', ');
}
