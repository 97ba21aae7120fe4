'use client';

import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { countOf } from '@/components/ui/format-number';
import { LockedNotice } from '@/components/ui/locked-notice';
import { ProjectBadge } from '@/components/ui/project-badge';
import { Ago } from '@/components/ui/time';
import { deleteChannel, testChannel, updateChannel, type ChannelRow } from '@/lib/notify/contracts';
import { describeDuration } from '@/lib/platform/duration';
import { ChannelForm } from './channel-form';
import { channelKinds } from './channel-kinds';
import { Item } from './item-list';

const MOST_SERVICES_NAMED = 5;

function routingOf({ services, severity, afterMs }: ChannelRow): string {
  const named = services?.slice(0, MOST_SERVICES_NAMED) ?? [];
  const more = (services?.length ?? 0) - named.length;
  return [
    severity === 'critical' ? 'Critical incidents' : 'All incidents',
    services && ` of ${named.join(', ')}`,
    more > 0 && ` and ${countOf(more, 'other service')}`,
    afterMs > 0 && `, if unacknowledged after ${describeDuration(afterMs)}`,
  ]
    .filter(Boolean)
    .join('');
}

function destinationOf({ url, to, room, chatId }: NonNullable<ChannelRow['settings']>): string | undefined {
  // The rest of a URL may be a secret, which should not be on a screen that is only being looked at.
  const host = typeof url === 'string' && URL.canParse(url) && new URL(url).host;
  return [Array.isArray(to) && to.join(', '), room, chatId, host].find((text) => typeof text === 'string');
}

function Delivery({ channel: { lastSentAt, lastError, lastErrorAt } }: { channel: ChannelRow }) {
  return (
    <>
      {lastError && (
        <p className="text-down-ink">
          Failed {lastErrorAt !== null && <Ago at={lastErrorAt} />}: {lastError}
        </p>
      )}
      <p>
        {lastSentAt === null ? (
          'Nothing delivered yet'
        ) : (
          <>
            Last delivery <Ago at={lastSentAt} />
          </>
        )}
      </p>
    </>
  );
}

function ChangeButtons({ channel, onSaved }: { channel: ChannelRow; onSaved: () => void }) {
  const { name, settings, waiting } = channel;
  const update = useWrite(updateChannel);
  const remove = useWrite(deleteChannel);
  const params = { name };
  const dropped = waiting > 0 ? `, and ${countOf(waiting, 'waiting message')} will never be sent` : '';
  return (
    <>
      <FormDialog
        title={`Edit ${name}`}
        trigger={
          <Button size="sm" aria-label={`Edit ${name}`}>
            Edit
          </Button>
        }
      >
        {(close) =>
          settings && (
            <ChannelForm
              kind={channel.kind}
              stored={settings}
              onSave={(body) => update.mutateAsync({ params, body }).then(onSaved).then(close)}
            />
          )
        }
      </FormDialog>
      <ConfirmDialog
        title={`Delete ${name}?`}
        description={`It will hear of no more incidents${dropped}.`}
        trigger={
          <Button size="sm" aria-label={`Delete ${name}`}>
            Delete
          </Button>
        }
        onConfirm={() => remove.mutateAsync({ params })}
      />
    </>
  );
}

export function ChannelItem({ channel }: { channel: ChannelRow }) {
  const { name, kind, managed, settings, lastError, waiting } = channel;
  const test = useWrite(testChannel);
  const writer = useCan('write');
  const destination = settings && destinationOf(settings);
  const actions = (
    <>
      <Button
        size="sm"
        aria-label={`Test ${name}`}
        busy={test.isPending}
        onClick={() => test.mutate({ params: { name } })}
      >
        Test
      </Button>
      {!managed && <ChangeButtons channel={channel} onSaved={test.reset} />}
    </>
  );
  return (
    <Item
      name={name}
      badges={
        <>
          <ProjectBadge id={channel.project} />
          <Badge>{channelKinds.find((each) => each.kind === kind)?.title ?? kind}</Badge>
          {lastError && <Badge tone="down">Failing</Badge>}
          {waiting > 0 && <Badge>{countOf(waiting, 'message')} waiting</Badge>}
        </>
      }
      actions={writer && actions}
    >
      {destination && <p>{destination}</p>}
      <p>{routingOf(channel)}</p>
      <Delivery channel={channel} />
      {managed && <LockedNotice what="channel" />}
      <p role="status" className="font-medium empty:-mt-1">
        {test.isPending && 'Sending a test message…'}
        {test.isSuccess && <span className="text-up-ink">The test message was delivered.</span>}
        {test.error && (
          <span className="text-down-ink">
            The test failed{test.error.message === lastError ? '.' : `: ${test.error.message}`}
          </span>
        )}
      </p>
    </Item>
  );
}
