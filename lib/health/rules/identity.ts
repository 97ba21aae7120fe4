import { hash } from 'node:crypto';
import { storable } from '@/lib/platform/database/storable';
import type { Labels } from '@/lib/series/schema';

const LONGEST_LABEL = 300;

// As in Prometheus, the metric's name is no part of an instance.
function ownLabels(labels: Labels) {
  return Object.entries(labels)
    .filter(([name]) => name !== '__name__')
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

export function fingerprintOf(labels: Labels): string {
  return hash('sha256', JSON.stringify(ownLabels(labels)), 'base64url').slice(0, 16);
}

export function shownLabels(labels: Labels): Labels {
  return Object.fromEntries(
    ownLabels(labels).map((pair) => pair.map((text) => storable(text, LONGEST_LABEL)) as typeof pair),
  );
}
