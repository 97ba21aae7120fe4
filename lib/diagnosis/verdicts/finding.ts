import type { Remark } from '@/lib/changes/verdict';
import type { Watch } from './watch';

/**
 * `clear` is worse beyond doubt, and ends the watch early. `unsettled` needs more time.
 * `thin` says nothing either way.
 */
export type Outcome = 'clear' | 'worse' | 'unsettled' | 'fine' | 'thin';

export interface Finding extends Remark {
  outcome: Outcome;
  /** Failed requests beyond the usual. */
  failures?: number;
}

export interface Subject {
  projectId: string;
  id: string;
  name: string;
}

export const isWorse = ({ outcome }: { outcome: Outcome }) => outcome === 'clear' || outcome === 'worse';

/** A page of the panel, over the compared time. */
export function pageOf(path: string, { range }: Watch, filters: Record<string, string> = {}): string {
  return `${path}?${new URLSearchParams({ ...filters, from: String(range.from), to: String(range.to) })}`;
}

export const servicePage = ({ name }: Subject, watch: Watch) =>
  pageOf(`/services/${encodeURIComponent(name)}`, watch);
