import clsx from 'clsx';
import type { z } from 'zod';
import { formatLatency } from '@/components/ui/format-number';
import { StatusMark } from '@/components/ui/status-mark';
import { Due } from '@/components/ui/time';
import type { trial } from '@/lib/checks/contracts';
import { PHASES, type Phase } from '@/lib/probes/kind';

type Trial = z.output<typeof trial>;

const PHASE_NAMES: Record<Phase, string> = {
  dns: 'DNS',
  connect: 'Connect',
  tls: 'TLS',
  wait: 'Wait',
  transfer: 'Transfer',
};

const TONES: Record<Trial['status'], string> = {
  up: 'bg-up-soft',
  degraded: 'bg-degraded-soft',
  down: 'bg-down-soft',
  unknown: 'bg-sunken',
};

function Waterfall({ timings }: { timings: NonNullable<Trial['timings']> }) {
  const reached = PHASES.filter((phase) => timings[phase] !== undefined);
  const sum = (phases: Phase[]) => phases.reduce((total, phase) => total + (timings[phase] ?? 0), 0);
  const share = (phases: Phase[]) => `${(99 * sum(phases)) / (sum(reached) || 1)}%`;
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 text-[13px] empty:hidden">
      {reached.map((phase, index) => (
        <div key={phase} className="contents">
          <dt className="text-muted">{PHASE_NAMES[phase]}</dt>
          <dd className="flex items-center gap-3">
            <svg aria-hidden className="h-2 min-w-0 flex-1 fill-muted">
              <rect x={share(reached.slice(0, index))} width={share([phase])} height="100%" rx="2" />
            </svg>
            <span className="w-16 text-right tabular-nums">{formatLatency(sum([phase]))}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function TrialResult({ trial: { status, latencyMs, detail, timings, expiry } }: { trial: Trial }) {
  return (
    <div className={clsx('flex flex-col gap-2 rounded-lg border p-3', TONES[status])}>
      <p className="flex items-baseline gap-3">
        <StatusMark status={status} withWord className="font-semibold" />
        <span className="min-w-0 flex-1 wrap-anywhere">{detail}</span>
        {latencyMs !== null && <span className="font-medium tabular-nums">{formatLatency(latencyMs)}</span>}
      </p>
      {timings && <Waterfall timings={timings} />}
      {expiry && (
        <p className="text-[13px] text-muted wrap-anywhere">
          The {expiry.kind} of {expiry.subject} expires <Due at={expiry.expires} />.
        </p>
      )}
    </div>
  );
}
