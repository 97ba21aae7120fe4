'use client';

import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { useCan, useViewer } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';
import { LockedNotice } from '@/components/ui/locked-notice';
import { PageHeader } from '@/components/ui/page-header';
import { TextLink } from '@/components/ui/text-link';
import { reminders, setReminders, type Reminders } from '@/lib/incidents/contracts';
import { getSettings } from '@/lib/overview/contracts';
import { formatDuration } from '@/lib/platform/duration';

const howOften = (ms: number) => (ms ? `every ${formatDuration(ms)}` : 'never');

function EditRemindersButton({ current }: { current: Reminders }) {
  const save = useWrite(setReminders);
  return (
    <FormDialog
      title="Edit reminders"
      description="Type how often, such as 30m or 2h, or type never."
      trigger={<Button variant="primary">Edit reminders</Button>}
    >
      {(close) => (
        <SchemaForm
          schema={reminders}
          initial={current}
          submitLabel="Save"
          onSubmit={(body) => save.mutateAsync({ body }).then(close)}
        />
      )}
    </FormDialog>
  );
}

function MembersReminders() {
  return (
    <>
      <PageHeader title="Each member has its own reminders" />
      {useViewer()?.view?.members.map(({ id, name }) => (
        <p key={id}>
          <TextLink href="/settings/reminders" owner={id}>
            {name}
          </TextLink>
        </p>
      ))}
    </>
  );
}

export function RemindersScreen() {
  const { reminders } = useRead(getSettings, {}).data;
  const writer = useCan('write');
  if (!reminders) return <MembersReminders />;
  const { managed, ...current } = reminders;
  return (
    <>
      <PageHeader
        title={
          current.criticalMs
            ? `Critical incidents repeat ${howOften(current.criticalMs)}`
            : 'Critical incidents are sent once'
        }
        description="An open incident is sent again until someone acknowledges it."
        actions={writer && !managed && <EditRemindersButton current={current} />}
      />
      <Card title="Reminders" className="max-w-xl">
        <Facts>
          <Fact name="Critical incidents">{howOften(current.criticalMs)}</Fact>
          <Fact name="Warnings">{howOften(current.warningMs)}</Fact>
        </Facts>
      </Card>
      {managed && <LockedNotice what="setting" />}
    </>
  );
}
