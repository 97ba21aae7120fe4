import { meanOf, type Gappy, type Lane, type Series } from '@/components/charts/lane';
import { formatValue } from '@/components/explore/units';
import { countOf } from '@/components/ui/format-number';
import type { getHostCharts } from '@/lib/hosts/contracts';
import { isIgnoredMount } from '@/lib/hosts/thresholds';
import type { Output } from '@/lib/platform/operations/contract';
import { formatCelsius, formatRate, formatUse } from '../figures';
import type { HostDetail } from './detail';

type Charts = Output<typeof getHostCharts>['charts'];
type Line = Pick<NonNullable<Charts['cpu']>[number], 'name' | 'mean'>;
type Scale = Pick<Lane, 'format' | 'leastCeiling' | 'threshold' | 'inBytes'>;

const MOST_LINES = 4;

function laneOf(label: string, [main, ...others]: Line[], scale: Scale, peak?: Gappy): Lane[] {
  if (!main) return [];
  const lines = others
    .slice(0, MOST_LINES - 1)
    .map(({ name, mean }, index): Series => ({ name, values: mean, shape: 'line', color: index + 1 }));
  if (peak) lines.push({ name: 'Peak', values: peak, shape: 'line', color: 'faint' });
  return [
    {
      ...scale,
      label: others.length > 0 && !peak ? `${label}, ${main.name}` : label,
      total: meanOf(main.mean),
      series: [{ values: main.mean, shape: 'area', color: 'series' }, ...lines],
      tall: lines.length > 2,
    },
  ];
}

/** Adds up the devices' lines, such as `eth0 sent`, into one for each direction. */
function totalsOf(lines: Line[], directions: string[]): Line[] {
  return directions.flatMap((name) => {
    const parts = lines.filter((line) => line.name.endsWith(` ${name}`)).map(({ mean }) => mean);
    const mean = parts[0]?.map((_, index) => {
      const known = parts.flatMap((part) => part[index] ?? []);
      return known.length > 0 ? known.reduce((sum, value) => sum + value) : null;
    });
    return mean ? [{ name, mean }] : [];
  });
}

function limited(value: number | null, format: Lane['format'], leastCeiling = 100): Scale {
  return {
    format,
    leastCeiling,
    threshold: value === null ? undefined : { value, label: `Alerts at ${format(value)}` },
  };
}

/** A lane for each chart that the host has data for. */
export function hostLanes(charts: Charts, { alerts, facts }: HostDetail): Lane[] {
  const { cpu = [], load = [], memory = [], swap = [], pressure = [], disk = [] } = charts;
  const { io = [], network = [], temperature = [], gpu = [] } = charts;
  const rate = { format: formatRate, leastCeiling: 10 * 1024, inBytes: true };
  const hottestFirst = temperature.toSorted((a, b) => (meanOf(b.mean) ?? 0) - (meanOf(a.mean) ?? 0));
  return [
    laneOf('CPU', cpu, limited(alerts.cpu, formatUse), cpu[0]?.max),
    laneOf('Load', load, {
      format: (value) => formatValue(value && Number(value.toFixed(2)), null),
      leastCeiling: 1,
      threshold: facts ? { value: facts.cpus, label: countOf(facts.cpus, 'CPU') } : undefined,
    }),
    laneOf('Memory', memory, limited(alerts.memory, formatUse)),
    laneOf('Swap', swap, limited(alerts.swap, formatUse)),
    laneOf('Pressure', pressure, limited(null, formatUse, 10)),
    ...disk.map((line) =>
      laneOf(
        `Disk ${line.name}`,
        [line],
        limited(isIgnoredMount(line.name, alerts.ignoreMounts) ? null : alerts.disk, formatUse),
      ),
    ),
    laneOf('Disk I/O', totalsOf(io, ['read', 'written']), rate),
    laneOf('Network', totalsOf(network, ['received', 'sent']), rate),
    laneOf('Temperature', hottestFirst, limited(alerts.temperature, formatCelsius, 60)),
    ...gpu.map((line) => laneOf(line.name, [line], limited(null, formatUse))),
  ].flat();
}
