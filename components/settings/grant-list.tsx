'use client';

import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { Ago, Time } from '@/components/ui/time';
import { endGrant, listGrants, type GrantRow } from '@/lib/access/oauth/contracts';
import { Item, ItemList } from './item-list';

function GrantItem({ id, name, domain, destination, email, createdAt, lastUsedAt }: GrantRow) {
  const end = useWrite(endGrant);
  const endButton = (
    <Button
      size="sm"
      aria-label={`Disconnect ${name}`}
      busy={end.isPending}
      onClick={() => end.mutate({ params: { id } })}
    >
      Disconnect
    </Button>
  );
  return (
    <Item name={name} badges={<Badge>{domain ?? 'name not verified'}</Badge>} actions={endButton}>
      <p>
        For {email} · at {destination} · connected <Time at={createdAt} /> ·{' '}
        {lastUsedAt === null ? (
          'not used yet'
        ) : (
          <>
            used <Ago at={lastUsedAt} />
          </>
        )}
      </p>
      <ErrorText error={end.error} />
    </Item>
  );
}

/** The agents that act for the reader, and for an admin everyone's unless `onlyOwn`. */
export function GrantList({ onlyOwn = false }: { onlyOwn?: boolean }) {
  const grants = useRead(listGrants, {}).data.grants.filter(({ own }) => own || !onlyOwn);
  if (grants.length === 0) return <p className="text-muted">No agent is connected.</p>;
  return (
    <ItemList label="Connected agents">
      {grants.map((grant) => (
        <GrantItem key={grant.id} {...grant} />
      ))}
    </ItemList>
  );
}
