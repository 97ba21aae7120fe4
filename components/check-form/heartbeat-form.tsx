'use client';

import { choiceField, describeFields, type Field } from '@/components/form/fields';
import { Form } from '@/components/form/form';
import { useForm } from '@/components/form/use-form';
import { valuesOf, type Values } from '@/components/form/values';
import { useZone } from '@/components/ui/reader-clock';
import { heartbeatFields } from '@/lib/checks/heartbeats/fields';
import { defaultGraceMs, scheduleOf } from '@/lib/checks/heartbeats/schedule';
import { heartbeatSchema } from '@/lib/checks/input';
import { formatDuration } from '@/lib/platform/duration';
import type { CheckBody } from './check-form';
import { CronPreview } from './cron-preview';

const modeField = choiceField(
  'mode',
  [
    { value: 'interval', label: 'An interval' },
    { value: 'cron', label: 'A cron expression' },
  ],
  { title: 'Schedule', short: true },
);

function zoneChoices(...included: unknown[]): Field['choices'] {
  const zones = new Set([
    'UTC',
    ...Intl.supportedValuesOf('timeZone'),
    ...included.filter(Boolean).map(String),
  ]);
  return [...zones].map((zone) => ({ value: zone, label: zone }));
}

interface HeartbeatFormProps {
  initial: Values;
  adding: boolean;
  onSave: (body: CheckBody) => Promise<unknown>;
}

export function HeartbeatForm({ initial, adding, onSave }: HeartbeatFormProps) {
  const readerZone = useZone();
  const form = useForm({
    ...initial,
    mode: initial.cron ? 'cron' : 'interval',
    timezone: initial.timezone ?? (initial.cron ? 'UTC' : readerZone),
  });
  const { mode, name, service, everyMs, cron, timezone } = form.values;
  const byCron = mode === 'cron';
  const timing = heartbeatFields.safeParse({
    kind: 'heartbeat',
    ...(byCron ? { cron, timezone } : { everyMs }),
  });
  const schedule = timing.data && scheduleOf(timing.data);

  const asked = { required: true, prominent: true, short: true };
  const own = describeFields(heartbeatSchema, {
    name: { short: true, placeholder: 'Nightly backup' },
    service: { short: true, required: false, placeholder: 'Same as the name' },
    everyMs: asked,
    cron: asked,
    timezone: { ...asked, control: 'choice', choices: zoneChoices(readerZone, timezone) },
    graceMs: { prominent: true, placeholder: schedule && formatDuration(defaultGraceMs(schedule)) },
  }).filter((field) => !(byCron ? ['everyMs'] : ['cron', 'timezone']).includes(field.name));
  const body = { ...valuesOf(own, form.values), kind: 'heartbeat', service: service ?? name };

  async function submit() {
    if (byCron && !cron) form.refuse([{ field: 'cron', message: 'is required' }]);
    else await form.attempt(heartbeatSchema, body, onSave);
  }

  return (
    <Form
      form={form}
      fields={own.toSpliced(2, 0, modeField)}
      submitLabel={adding ? 'Add heartbeat' : 'Save'}
      onSubmit={submit}
    >
      {schedule && 'cron' in schedule && <CronPreview schedule={schedule} />}
    </Form>
  );
}
