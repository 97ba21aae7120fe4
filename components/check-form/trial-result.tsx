import clsx from 'clsx';
import type { z } from 'zod';
import { Waterfall } from '@/components/check/waterfall';
import { formatLatency } from '@/components/ui/format-number';
import { StatusMark } from '@/components/ui/status-mark';
import { Due } from '@/components/ui/time';
import type { trial } from '@/lib/checks/contracts';

type Trial = z.output<typeof trial>;

const TONES: Record<Trial['status'], string> = {
  up: 'bg-up-soft',
  degraded: 'bg-degraded-soft',
  down: 'bg-down-soft',
  unknown: 'bg-sunken',
};

export function TrialResult({ trial: { status, latencyMs, detail, timings, expiry } }: { trial: Trial }) {
  return (
    <div className={clsx('flex flex-col gap-2 rounded-lg border p-3', TONES[status])}>
      <p className="flex flex-wrap items-baseline justify-between gap-x-3 gap-y-1">
        <StatusMark status={status} withWord className="font-semibold" />
        <span className="min-w-0 flex-1 wrap-anywhere max-sm:order-last max-sm:basis-full">{detail}</span>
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
