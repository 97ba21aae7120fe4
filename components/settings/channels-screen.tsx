'use client';

import { useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { countOf } from '@/components/ui/format-number';
import { PageHeader } from '@/components/ui/page-header';
import type { ChannelRow } from '@/lib/notify/contracts';
import { getSettings } from '@/lib/overview/contracts';
import { AddChannelButton } from './add-channel-button';
import { ChannelItem } from './channel-item';
import { ItemList } from './item-list';

function verdictOf(channels: ChannelRow[]): string {
  const [failing, ...others] = channels.filter(({ lastError }) => lastError);
  if (failing)
    return others.length > 0 ? `${others.length + 1} channels are failing` : `${failing.name} is failing`;
  return channels.length > 0
    ? `Alerts go to ${countOf(channels.length, 'channel')}`
    : 'Nobody is told of incidents';
}

export function ChannelsScreen() {
  const { channels } = useRead(getSettings, {}).data;
  const writer = useCan('write');
  return (
    <>
      <PageHeader
        title={verdictOf(channels)}
        description="A channel hears of every incident, unless you narrow it by service or severity. Failed deliveries are retried for three days."
        actions={writer && <AddChannelButton takenNames={channels.map(({ name }) => name)} />}
      />
      {channels.length > 0 ? (
        <ItemList label="Channels">
          {channels.map((channel) => (
            <ChannelItem key={`${channel.project} ${channel.name}`} channel={channel} />
          ))}
        </ItemList>
      ) : (
        <Card>
          <EmptyState
            title="No channels yet"
            description={
              writer
                ? 'Add a channel to hear of incidents in a chat, by email, on your phone or in a program of yours.'
                : 'An admin or an editor can add one.'
            }
          />
        </Card>
      )}
    </>
  );
}
