'use client';

import { meanOf, type Gappy, type Lane } from '@/components/charts/lane';
import { RangePicker } from '@/components/charts/range-picker';
import { hostPath, withQuery } from '@/components/data/paths';
import { Verdict } from '@/components/shell/verdict';
import { Card } from '@/components/ui/card';
import { Columns } from '@/components/ui/columns';
import { Fact, Facts } from '@/components/ui/facts';
import { StatusMark } from '@/components/ui/status-mark';
import { TextLink } from '@/components/ui/text-link';
import { getHost } from '@/lib/hosts/contracts';
import type { Workload } from '@/lib/hosts/frames/fields';
import type { RangeQuery } from '@/lib/platform/range';
import { Connections } from '../discovery/connections';
import { formatBytes, formatUse } from '../figures';
import { UsageChart } from '../host/usage-chart';
import { useHostRead } from '../use-host-read';
import { isReporting } from '../verdicts';
import { KINDS, standingOf, usageInput, type Kind } from './kinds';

function meanAndPeak(mean: Gappy, peak: Gappy): Pick<Lane, 'total' | 'series' | 'tall'> {
  return {
    total: meanOf(mean),
    tall: true,
    series: [
      { values: mean, shape: 'area', color: 'series' },
      { name: 'Peak', values: peak, shape: 'line', color: 'faint' },
    ],
  };
}

function WorkloadFacts({ workload, isCurrent }: { workload: Workload; isCurrent: boolean }) {
  const { state, health, image, restarts, oomKills, cpu, memory, memoryLimit, exitCode } = workload;
  const rows = {
    State: <StatusMark status={standingOf(workload).status} word={state} withWord faded={!isCurrent} />,
    Health: health,
    'Exit code': exitCode,
    Image: image,
    Restarts: restarts,
    'Killed for memory': oomKills || null,
    CPU: cpu === null ? null : `${formatUse(cpu)} of one CPU`,
    Memory: memory === null ? null : formatBytes(memory),
    'Memory limit': memoryLimit === null ? null : formatBytes(memoryLimit),
  };
  return (
    <Card title={isCurrent ? 'Now' : 'As last heard'}>
      <Facts>
        {Object.entries(rows).map(
          ([name, value]) =>
            value != null && (
              <Fact key={name} name={name}>
                {value}
              </Fact>
            ),
        )}
      </Facts>
    </Card>
  );
}

function verdictOf(name: string, workload: Workload | undefined, isCurrent: boolean): string {
  if (!isCurrent) return `Nothing is heard of ${name}`;
  if (!workload) return `${name} is not reported now`;
  const { word } = standingOf(workload);
  return `${name} ${word === 'failed' || word === 'exited' ? 'has' : 'is'} ${word}`;
}

interface WorkloadScreenProps {
  kind: Kind;
  hostName: string;
  name: string;
  range: RangeQuery;
}

export function WorkloadScreen({ kind, hostName, name, range }: WorkloadScreenProps) {
  const host = useHostRead(getHost, { params: { name: hostName }, query: range });
  const usage = useHostRead(KINDS[kind].usage, usageInput(kind, hostName, name, range));
  const workload = host.sample?.[KINDS[kind].list]?.find((each) => each.name === name);
  const isCurrent = isReporting(host);
  const limit = workload?.memoryLimit;
  const lanes: Lane[] = [
    {
      label: 'CPU (100% is one)',
      format: formatUse,
      leastCeiling: 10,
      ...meanAndPeak(usage.cpu, usage.cpuMax),
    },
    {
      label: 'Memory',
      format: formatBytes,
      leastCeiling: 2 ** 20,
      inBytes: true,
      threshold: limit ? { value: limit, label: `Limit ${formatBytes(limit)}` } : undefined,
      ...meanAndPeak(usage.mem, usage.memMax),
    },
  ];
  return (
    <>
      <Verdict
        title={verdictOf(name, workload, isCurrent)}
        description={
          <>
            A {kind} on <TextLink href={withQuery(hostPath(hostName), range)}>{hostName}</TextLink>
            {host.status === 'down' && ', which is silent'}
          </>
        }
        actions={<RangePicker range={range} />}
      />
      <Columns aside={workload && <WorkloadFacts {...{ workload, isCurrent }} />}>
        <UsageChart host={host} asked={range} buckets={usage} lanes={lanes} />
        <Connections host={hostName} workload={{ kind, name }} />
      </Columns>
    </>
  );
}
