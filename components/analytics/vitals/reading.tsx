import { formatLatency } from '@/components/ui/format-number';
import { StatusMark } from '@/components/ui/status-mark';
import type { Measured, Vital } from '@/lib/analytics/vitals/contracts';

export const MEANINGS: Record<Vital, string> = {
  LCP: 'Main content shown',
  INP: 'Response to input',
  CLS: 'Layout shift',
  FCP: 'First content shown',
  TTFB: 'First byte',
};

export const RATINGS = {
  good: { status: 'up', word: 'Good' },
  'needs-improvement': { status: 'degraded', word: 'Needs improvement' },
  poor: { status: 'down', word: 'Poor' },
} as const;

export function formatVital(vital: Vital, value: number | null): string {
  return vital === 'CLS' && value !== null ? String(Number(value.toFixed(3))) : formatLatency(value);
}

export function Reading({ vital, measured }: { vital: Vital; measured: Measured | null }) {
  if (!measured) return <span className="text-muted">–</span>;
  return (
    <span className="inline-flex items-center gap-1.5">
      {formatVital(vital, measured.p75)}
      <StatusMark {...RATINGS[measured.rating]} />
    </span>
  );
}
