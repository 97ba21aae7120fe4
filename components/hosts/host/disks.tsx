import { Card } from '@/components/ui/card';
import { Table, Td, Th } from '@/components/ui/table';
import type { HostAlerts } from '@/lib/hosts/fields';
import type { Disk } from '@/lib/hosts/frames/fields';
import { diskPercent, percentOf } from '@/lib/hosts/samples/shares';
import { isIgnoredMount } from '@/lib/hosts/thresholds';
import { formatBytes } from '../figures';
import { Meter } from '../meter';

const HEAD = (
  <>
    <Th>Mount</Th>
    <Th className="w-1/5">Space</Th>
    <Th className="w-1/5">Inodes</Th>
    <Th numeric className="w-20">
      Free
    </Th>
    <Th numeric className="w-20 max-sm:hidden">
      Size
    </Th>
  </>
);

export function Disks({ disks, alerts, note }: { disks: Disk[]; alerts: HostAlerts; note?: string }) {
  if (disks.length === 0) return null;
  return (
    <Card title="Disks" description={note}>
      <Table label="Disks" head={HEAD} fixed>
        {disks.map((disk) => {
          const isIgnored = isIgnoredMount(disk.mount, alerts.ignoreMounts);
          const limit = isIgnored ? null : alerts.disk;
          return (
            <tr key={disk.mount}>
              <Td>
                <p className="font-medium wrap-anywhere">{disk.mount}</p>
                <p className="truncate text-xs text-muted">
                  {isIgnored && 'No alerts · '}
                  {disk.device} · {disk.type}
                </p>
              </Td>
              <Td>
                <Meter percent={diskPercent(disk)} limit={limit} />
              </Td>
              <Td>
                <Meter percent={percentOf(disk.inodesUsed, disk.inodes)} limit={limit} />
              </Td>
              <Td numeric>{formatBytes(disk.available)}</Td>
              <Td numeric className="max-sm:hidden">
                {formatBytes(disk.size)}
              </Td>
            </tr>
          );
        })}
      </Table>
    </Card>
  );
}
