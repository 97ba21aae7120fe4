import { Strip } from '@/components/charts/strip';
import { Card } from '@/components/ui/card';
import { formatLatency, formatPercent } from '@/components/ui/format-number';
import { STATUSES } from '@/components/ui/status-mark';
import { Ago } from '@/components/ui/time';
import type { CheckDetail } from './detail';

const SLOTS = 90;

/** The newest runs, and the figures that do not depend on the chosen range. */
export function Beats({ detail: { beats, uptime, dayAverageMs, check } }: { detail: CheckDetail }) {
  const slots = Array.from({ length: SLOTS }, (_, index) => beats[beats.length - SLOTS + index]);
  const [oldest, newest] = [beats[0], beats.at(-1)];
  const figures = {
    'Uptime, 24 hours': formatPercent(uptime.day),
    'Uptime, 30 days': formatPercent(uptime.month),
    'Uptime, a year': formatPercent(uptime.year),
    'Average, 24 hours': formatLatency(dayAverageMs),
  };

  function describe(index: number) {
    const beat = slots[index];
    if (!beat) return undefined;
    const { ts, status, latencyMs, detail } = beat;
    const parts = [
      STATUSES[status].word,
      beat.excused && 'during maintenance',
      latencyMs !== null && formatLatency(latencyMs),
      detail?.slice(0, 300),
    ];
    return { at: ts, text: parts.filter(Boolean).join(' · ') };
  }

  return (
    <Card>
      <Strip
        label={`The newest ${beats.length} runs, of which ${beats.filter(({ status }) => status === 'down').length} failed`}
        bars={slots.map((beat) => (beat?.excused ? 'excused' : (beat?.status ?? 'unknown')))}
        describe={describe}
        precision="second"
        className="h-8"
      />
      <p className="mt-1.5 flex justify-between gap-4 text-xs text-muted">
        <span>
          {oldest && (
            <>
              Newest runs, from <Ago at={oldest.ts} />
            </>
          )}
        </span>
        <span>
          {newest ? (
            <Ago at={newest.ts} />
          ) : check.status === 'paused' ? (
            'Paused before it ran'
          ) : (
            'The first run is on its way'
          )}
        </span>
      </p>
      <dl className="mt-3 grid grid-cols-2 gap-3 border-t pt-3 sm:grid-cols-4">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt className="text-xs text-muted">{name}</dt>
            <dd className="text-lg font-semibold tabular-nums">{figure}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
