import { formatLatency } from '@/components/ui/format-number';
import { PHASES, type Phase } from '@/lib/probes/kind';

const PHASE_NAMES: Record<Phase, string> = {
  dns: 'DNS',
  connect: 'Connect',
  tls: 'TLS',
  wait: 'Wait',
  transfer: 'Transfer',
};

/** The phases of one run, each starting where the one before it ended. */
export function Waterfall({ timings }: { timings: Partial<Record<Phase, number>> }) {
  const phases = PHASES.filter((phase) => timings[phase] !== undefined);
  const msOf = (some: Phase[]) => some.reduce((sum, phase) => sum + (timings[phase] ?? 0), 0);
  const share = (some: Phase[]) => `${(100 * msOf(some)) / (msOf(phases) || 1)}%`;
  if (phases.length === 0) return null;
  return (
    <dl className="flex flex-col gap-2">
      {phases.map((phase, index) => (
        <div key={phase} className="flex items-center">
          <dt className="w-18 text-muted">{PHASE_NAMES[phase]}</dt>
          <dd className="flex flex-1 items-center">
            <span className="flex h-2 flex-1 overflow-hidden rounded-full bg-ink/6">
              <span style={{ width: share(phases.slice(0, index)) }} />
              <span className="min-w-0.5 shrink-0 rounded-full bg-series" style={{ width: share([phase]) }} />
            </span>
            <span className="w-18 text-right tabular-nums">{formatLatency(msOf([phase]))}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
