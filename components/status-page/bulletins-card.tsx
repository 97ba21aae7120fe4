import { useState } from 'react';
import { useRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { listBulletins, type PublishedService } from '@/lib/status-page/bulletins/contracts';
import { BulletinItem } from './bulletin-item';

const PAST_AT_FIRST = 5;

export function BulletinsCard({ services }: { services: PublishedService[] }) {
  const { incidents } = useRead(listBulletins, {}).data;
  const [past, setPast] = useState(PAST_AT_FIRST);
  const shown = incidents.filter(({ resolvedAt }) => resolvedAt === null).length + past;
  return (
    <Card title="Public incidents" description="Anyone can read everything here.">
      {incidents.length === 0 ? (
        <p className="text-muted">
          None so far. One opens by itself, in general words, when a public service fails. Declare one for
          trouble that no check sees.
        </p>
      ) : (
        <ul className="divide-y">
          {incidents.slice(0, shown).map((bulletin) => (
            <BulletinItem key={bulletin.id} bulletin={bulletin} services={services} />
          ))}
        </ul>
      )}
      {incidents.length > shown && (
        <Button size="sm" className="mt-4" onClick={() => setPast(past * 4)}>
          Show earlier ({incidents.length - shown})
        </Button>
      )}
    </Card>
  );
}
