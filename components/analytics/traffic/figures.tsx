import clsx from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { Totals } from '@/lib/analytics/traffic/contracts';
import { changeOf, formatMetric, METRIC_NAMES, METRICS, whyMissing, type MetricName } from './metrics';

interface Compared {
  totals: Totals;
  previous: Totals | null;
}

function Change({ name, totals, previous }: Compared & { name: MetricName }) {
  if (totals[name] === null) return whyMissing(name, totals);
  const change = changeOf(name, totals, previous);
  if (!change) return previous?.[name] === 0 && totals[name] > 0 && 'from 0';
  const { direction, amount, isBetter, before } = change;
  if (!direction) return 'No change';
  const Arrow = direction === 'up' ? ArrowUp : ArrowDown;
  return (
    <>
      <span className={clsx('flex items-center font-medium', isBetter ? 'text-up-ink' : 'text-ink')}>
        <Arrow className="size-3" />
        <span className="sr-only">
          {isBetter ? 'better' : 'worse'}, {direction}{' '}
        </span>
        {amount}
      </span>{' '}
      <span>from {before}</span>
    </>
  );
}

interface FiguresProps extends Compared {
  charted: MetricName;
  onChart: (name: MetricName) => void;
}

export function Figures({ charted, onChart, ...compared }: FiguresProps) {
  return (
    <div
      role="group"
      aria-label="Figure to chart"
      className="-mx-2 -mt-2 mb-2 grid grid-cols-2 gap-1 sm:grid-cols-3 lg:grid-cols-5"
    >
      {METRIC_NAMES.map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === charted}
          onClick={() => onChart(name)}
          className={clsx(
            'min-w-0 rounded-lg border px-3 py-2.5 text-left tabular-nums max-sm:first:col-span-2',
            name === charted ? 'border-series/50 bg-series/6' : 'border-transparent hover:bg-ink/4',
          )}
        >
          <span className="block text-xs font-medium text-muted">{METRICS[name].label}</span>{' '}
          <span className="block truncate text-[22px] leading-8 font-semibold tracking-tight">
            {formatMetric(name, compared.totals[name])}
          </span>{' '}
          <span className="flex h-4 flex-wrap gap-x-1.5 overflow-hidden text-xs whitespace-nowrap text-muted">
            <Change name={name} {...compared} />
          </span>
        </button>
      ))}
    </div>
  );
}
