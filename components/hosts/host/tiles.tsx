import type { ReactNode } from 'react';
import { countOf } from '@/components/ui/format-number';
import { diskPercent } from '@/lib/hosts/samples/shares';
import { isIgnoredMount } from '@/lib/hosts/thresholds';
import { formatBytes, formatRate } from '../figures';
import { Meter } from '../meter';
import type { HostDetail } from './detail';

function Tile({ name, note, children }: { name: string; note?: string | null; children: ReactNode }) {
  return (
    <div className="min-w-0 rounded-xl border bg-surface px-4 py-3">
      <dt className="text-xs text-muted">{name}</dt>
      <dd>
        {children}
        <p className="mt-1.5 truncate text-xs text-muted tabular-nums">{note}</p>
      </dd>
    </div>
  );
}

/** How a host that is reporting does right now. */
export function Tiles({ host }: { host: HostDetail }) {
  const { sample, facts, alerts } = host;
  const [fullest] = (sample?.disks ?? [])
    .filter(({ mount }) => !isIgnoredMount(mount, alerts.ignoreMounts))
    .sort((a, b) => (diskPercent(b) ?? 0) - (diskPercent(a) ?? 0));
  const cpus = [facts && countOf(facts.cpus, 'CPU'), sample?.load && `load ${sample.load[0].toFixed(2)}`];
  return (
    <dl className="grid grid-cols-2 gap-4 lg:grid-cols-4">
      <Tile name="CPU" note={cpus.filter(Boolean).join(' · ')}>
        <Meter large percent={host.cpu} limit={alerts.cpu} />
      </Tile>
      <Tile
        name="Memory"
        note={sample?.memory && `${formatBytes(sample.memory.used)} of ${formatBytes(sample.memory.size)}`}
      >
        <Meter large percent={host.memory} limit={alerts.memory} />
      </Tile>
      <Tile
        name="Fullest disk"
        note={fullest && `${formatBytes(fullest.available)} free on ${fullest.mount}`}
      >
        <Meter large percent={host.disk} limit={alerts.disk} />
      </Tile>
      <Tile name="Network, received" note={`${formatRate(host.sent)} sent`}>
        <p className="pb-2.5 text-xl font-semibold tabular-nums">{formatRate(host.received)}</p>
      </Tile>
    </dl>
  );
}
