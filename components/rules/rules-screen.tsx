'use client';

import { Plus } from 'lucide-react';
import { Link } from '@/components/data/link';
import type { ListView } from '@/components/data/page-query';
import { rulePath } from '@/components/data/paths';
import { useChangeQuery } from '@/components/data/use-change-query';
import { useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
import { ExploreFrame } from '@/components/explore/frame';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { countOf } from '@/components/ui/format-number';
import { NumberedPager } from '@/components/ui/pager';
import { ProjectBadge } from '@/components/ui/project-badge';
import { SearchField } from '@/components/ui/search-field';
import { TextLink } from '@/components/ui/text-link';
import { listRules, type RuleRow } from '@/lib/health/rules/contracts';
import { formatDuration } from '@/lib/platform/duration';
import { RuleBadge } from './state';

function verdictOf({ all, firing, failing }: { all: number; firing: number; failing: number }): string {
  if (firing > 0) return `${countOf(firing, 'rule')} ${firing === 1 ? 'is' : 'are'} firing`;
  if (failing > 0) return `${countOf(failing, 'rule')} cannot be evaluated`;
  return all > 0 ? 'No rule is firing' : 'No rules yet';
}

function RuleItem({ rule }: { rule: RuleRow }) {
  const facts = [
    rule.service,
    rule.severity,
    rule.forMs > 0 && `for ${formatDuration(rule.forMs)}`,
    rule.managed && 'kogut.toml',
  ];
  return (
    <li className="flex items-start gap-3 border-t py-2.5">
      <div className="min-w-0 flex-1">
        <p className="wrap-anywhere">
          <span className="mr-2 font-medium">
            <TextLink href={rulePath(rule.id)} owner={rule.project}>
              {rule.name}
            </TextLink>
          </span>{' '}
          <ProjectBadge id={rule.project} />{' '}
          <span className="inline-block text-[13px] text-muted">{facts.filter(Boolean).join(' · ')}</span>
        </p>
        <p className="mt-0.5 truncate font-mono text-xs text-muted">{rule.promql}</p>
        {rule.error && <p className="mt-0.5 truncate text-[13px] text-degraded-ink">{rule.error}</p>}
      </div>
      <RuleBadge rule={rule} />
    </li>
  );
}

export function RulesScreen({ query }: { query: Omit<ListView, 'status'> }) {
  const { rules, total, counts } = useRead(listRules, { query }).data;
  const changeQuery = useChangeQuery('replace');
  const add = useCan('write') && (
    <Button asChild variant="primary">
      <Link href="/explore/rules/new">
        <Plus />
        Add rule
      </Link>
    </Button>
  );
  return (
    <ExploreFrame
      title={verdictOf(counts)}
      description="A rule raises an alert when a query keeps returning series."
      actions={counts.all > 0 && add}
    >
      {counts.all === 0 ? (
        <Card>
          <EmptyState
            title="Be told when a metric goes wrong"
            description="Write a condition such as jobs_waiting > 1000, and see when it would have fired before you save it."
          >
            {add}
          </EmptyState>
        </Card>
      ) : (
        <Card
          title={countOf(counts.all, 'rule')}
          actions={
            <SearchField
              label="Search rules"
              value={query.search ?? ''}
              onChange={(search) => changeQuery({ search, page: undefined })}
            />
          }
        >
          {total === 0 && <EmptyState title={`No rule matches “${query.search}”`} />}
          <ul className="last:-mb-2.5">
            {rules.map((rule) => (
              <RuleItem key={rule.id} rule={rule} />
            ))}
          </ul>
          <NumberedPager {...query} total={total} onPage={(page) => changeQuery({ page })} />
        </Card>
      )}
    </ExploreFrame>
  );
}
