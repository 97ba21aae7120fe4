import { incidentPath } from '@/components/data/paths';
import { SeverityMark } from '@/components/incidents/severity';
import { Card } from '@/components/ui/card';
import { formatCount } from '@/components/ui/format-number';
import { Table, Td, Th } from '@/components/ui/table';
import { TextLink } from '@/components/ui/text-link';
import { Elapsed, Time } from '@/components/ui/time';
import type { getRule } from '@/lib/health/rules/contracts';
import { describeLabels, describeValue } from '@/lib/health/rules/wording';
import type { Output } from '@/lib/platform/operations/contract';

type Props = { rule: Output<typeof getRule> };

export function Instances({ rule: { instances, firing, pending } }: Props) {
  if (instances.length === 0) return null;
  const all = firing + pending;
  return (
    <Card
      title={`${formatCount(all)} series in breach`}
      description={all > instances.length && `These are the oldest ${instances.length}.`}
    >
      <Table
        label="Series in breach"
        head={
          <>
            <Th>Series</Th>
            <Th>State</Th>
            <Th numeric>Value</Th>
            <Th numeric>In breach</Th>
          </>
        }
      >
        {instances.map(({ labels, value, since, firing }, index) => (
          <tr key={index}>
            <Td className="font-mono text-xs wrap-anywhere">{describeLabels(labels) || 'No labels'}</Td>
            <Td>{firing ? 'Firing' : 'Pending'}</Td>
            <Td numeric>{describeValue(value)}</Td>
            <Td numeric>
              <Elapsed since={since} />
            </Td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

export function PastAlerts({ rule: { alerts } }: Props) {
  return (
    <Card title="Latest alerts">
      {alerts.length === 0 && <p className="text-muted">It has raised none.</p>}
      <ul className="-mb-2.5 empty:hidden">
        {alerts.map(({ id, incident, title, severity, startedAt, clearedAt, clearReason }) => (
          <li key={id} className="flex gap-2.5 border-t py-2.5">
            <SeverityMark severity={severity} over={clearedAt !== null} />
            <div className="min-w-0 wrap-anywhere">
              <TextLink href={incidentPath(incident)}>{title}</TextLink>
              <p className="text-[13px] text-muted">
                From <Time at={startedAt} />, {clearedAt === null ? 'now for' : 'cleared after'}{' '}
                <Elapsed since={startedAt} until={clearedAt} />
                {clearReason && `: ${clearReason}`}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
