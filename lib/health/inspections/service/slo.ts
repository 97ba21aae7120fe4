import type { ServiceEvidence } from '../evidence/services';
import type { Inspection } from '../inspection';

const TITLES = { availability: 'Availability', latency: 'Latency' };
const BAD = { availability: 'Failed', latency: 'Slow' };

export const slo: Inspection<ServiceEvidence> = {
  name: 'slo',
  title: 'SLO',
  needs: 'No requests were traced lately. Point its OpenTelemetry exporter at kogut.',
  appliesTo: ({ standings }) => standings().length > 0,
  examine: ({ standings }) =>
    standings().map(({ kind, status, verdict }) =>
      status === 'unknown' ? null : { title: TITLES[kind], status, verdict: verdict.replace(/\.?$/, '.') },
    ),
  charts(service) {
    const report = service.slo();
    if (!report?.requests) return [];
    const { x, stepMs } = report.requests;
    return report.objectives.map(({ kind, percent, badPercent }) => ({
      title: `${BAD[kind]} requests`,
      unit: 'percent',
      x,
      stepMs,
      series: [{ name: BAD[kind], values: badPercent }],
      threshold: Number((100 - percent).toFixed(6)),
    }));
  },
};
