import { useState } from 'react';
import { Select } from '@/components/form/inputs';
import { Card } from '@/components/ui/card';
import { Copyable } from '@/components/ui/copyable';
import type { PublishedService } from '@/lib/status-page/bulletins/contracts';

const BADGES = { Status: 'badge.svg', Uptime: 'uptime.svg' };

export function BadgesCard({ url, services }: { url: string; services: PublishedService[] }) {
  const [chosen, setChosen] = useState('');
  const slug = services.find(({ id }) => id === chosen)?.slug;
  const folder = slug ? `/status/services/${encodeURIComponent(slug)}` : '/status';
  return (
    <Card title="Badges" description="Markdown for a README or a footer.">
      <div className="flex flex-col gap-3">
        <Select aria-label="Badges of" value={chosen} onChange={({ target }) => setChosen(target.value)}>
          <option value="">The whole page</option>
          {services.map(({ id, publicName }) => (
            <option key={id} value={id}>
              {publicName}
            </option>
          ))}
        </Select>
        {Object.entries(BADGES).map(([name, file]) => (
          <Copyable
            key={name}
            name={name}
            text={`[![${name}](${new URL(`${folder}/${file}`, url).href})](${url})`}
          />
        ))}
      </div>
    </Card>
  );
}
