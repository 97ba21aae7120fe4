import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { Item } from '@/components/settings/item-list';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { LockedNotice } from '@/components/ui/locked-notice';
import { ProjectBadge } from '@/components/ui/project-badge';
import { useZone } from '@/components/ui/reader-clock';
import { Due, Time } from '@/components/ui/time';
import { holdWrites, type HoldRow } from '@/lib/holds/contracts';
import { EndButton } from './end-button';
import { LazyHoldForm } from './lazy-hold-form';
import { WindowTimes } from './window-times';
import { describeRepeat, KIND_WORDS, subjectOf } from './wording';

function ChangeButtons({ hold }: { hold: HoldRow }) {
  const remove = useWrite(holdWrites[hold.kind].remove);
  const name = `the ${KIND_WORDS[hold.kind].noun} of ${subjectOf(hold)}`;
  const button = (verb: string) => (
    <Button size="sm" aria-label={`${verb} ${name}`}>
      {verb}
    </Button>
  );
  return (
    <>
      {hold.active && <EndButton hold={hold} />}
      <FormDialog title={`Edit ${name}`} trigger={button('Edit')}>
        {(close) => <LazyHoldForm stored={hold} onDone={close} />}
      </FormDialog>
      <ConfirmDialog
        title={`Delete ${name}?`}
        description={hold.active ? 'Whatever is broken alerts at once.' : 'Alerts will be sent as usual.'}
        trigger={button('Delete')}
        onConfirm={() => remove.mutateAsync({ params: { id: hold.id } })}
      />
    </>
  );
}

export function HoldItem({ hold }: { hold: HoldRow }) {
  const { kind, window, active, reason, createdBy, managed, unmatched } = hold;
  const writer = useCan('write');
  const repeat = describeRepeat(hold, useZone());
  return (
    <Item
      name={`${KIND_WORDS[kind].title} of ${subjectOf(hold)}`}
      badges={
        <>
          <ProjectBadge id={hold.project} />
          {unmatched && <Badge tone="degraded">Matches no {hold.scope}</Badge>}
        </>
      }
      actions={writer && !managed && <ChangeButtons hold={hold} />}
    >
      {reason && <p className="text-ink">{reason}</p>}
      {repeat && <p>{repeat}</p>}
      <p>
        {active ? (
          <>
            Until <Time at={window.ends} />
          </>
        ) : (
          <>
            {repeat && 'Next '}
            <WindowTimes {...window} />
          </>
        )}
        , <Due at={active ? window.ends : window.starts} />
        {createdBy && ` · set by ${createdBy}`}
      </p>
      {managed && <LockedNotice what={KIND_WORDS[kind].noun} />}
    </Item>
  );
}
