import { listPath } from '@/components/data/paths';
import { Card } from '@/components/ui/card';
import { TextLink } from '@/components/ui/text-link';
import { Time } from '@/components/ui/time';
import type { ChangeRow } from '@/lib/changes/contracts';
import { ChangeIcon, ChangeTitle } from './change-title';
import { VerdictBadge, VerdictReasons } from './deploy-verdict';

const MOST_SHOWN = 5;

export function RecentChanges({
  changes,
  service,
  host,
}: {
  changes: ChangeRow[];
  service?: string;
  host?: string;
}) {
  if (changes.length === 0) return null;
  const all = listPath('/deploys', { service, host });
  return (
    <Card title="Deploys and changes" actions={<TextLink href={all}>See all</TextLink>}>
      <ul className="-mb-2">
        {changes.slice(0, MOST_SHOWN).map((change) => (
          <li key={change.id} className="flex gap-2 border-t py-2">
            <ChangeIcon isDeploy={change.version !== null} />
            <div className="min-w-0 flex-1 wrap-anywhere">
              <ChangeTitle {...change} />
              {!service && change.service && <span className="text-muted"> · {change.service}</span>}{' '}
              <VerdictBadge change={change} />
              {change.verdict === 'regressed' && <VerdictReasons change={change} />}
            </div>
            <span className="shrink-0 text-muted">
              <Time at={change.ts} />
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
