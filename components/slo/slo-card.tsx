import { Card } from '@/components/ui/card';
import { StatusMark } from '@/components/ui/status-mark';
import { TextLink } from '@/components/ui/text-link';
import type { ObjectiveReport } from '@/lib/health/slo/contracts';
import { describeBurn, describeObjective } from '@/lib/health/slo/wording';
import type { RangeQuery } from '@/lib/platform/range';
import { badTracesPath } from './bad-traces-path';
import { BurnTable } from './burn-table';

const STATUSES = { ok: 'up', warning: 'degraded', critical: 'down', unknown: 'unknown' } as const;
const REMARKS = { critical: '', warning: ' (only warns)', none: ' (no alerts)' };

function describeLeft(percent: number | null): string {
  if (percent === null) return '–';
  return percent >= 0 ? `${Math.floor(percent)}%` : `None, ${describeBurn(1 - percent / 100)} spent`;
}

export function SloCard({
  service,
  objectives,
  range,
}: {
  service: string;
  objectives: ObjectiveReport[];
  range: RangeQuery;
}) {
  if (objectives.length === 0) return null;
  const rows = objectives.map((objective) => ({
    ...objective,
    heading: (
      <>
        <p className="flex items-center gap-2">
          <StatusMark status={STATUSES[objective.status]} />
          {describeObjective(objective)}
          {REMARKS[objective.severity ?? 'none']}
        </p>
        <p className="text-[13px] text-muted">
          {objective.verdict}
          {objective.bad > 0 && (
            <>
              {' · '}
              <TextLink href={badTracesPath(service, objective.kind, range, objective.withinMs)}>
                Traces
              </TextLink>
            </>
          )}
        </p>
      </>
    ),
    budget: describeLeft(objective.budgetLeftPercent),
  }));
  return (
    <Card title="Objectives" description="At 1× the budget of 30 days is spent exactly.">
      <BurnTable budgetTitle="Budget left" rows={rows} />
    </Card>
  );
}
