import type { TimeRange } from '@/lib/platform/range';

export const traceLink = (traceId: string, spanId: string) => ({
  label: 'Trace',
  path: `/explore/traces/${traceId}?span=${spanId}`,
});

export const logsLink = (service: string, pattern: string, { from, to }: TimeRange) => ({
  label: 'Logs',
  path: `/explore/logs?${new URLSearchParams({ service, pattern, from: String(from), to: String(to) })}`,
});
