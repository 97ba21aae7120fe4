import { useLazyRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { Form } from '@/components/form/form';
import { useForm } from '@/components/form/use-form';
import type { Values } from '@/components/form/values';
import { useNow, useZone } from '@/components/ui/reader-clock';
import { holdWrites, type HoldRow } from '@/lib/holds/contracts';
import { holdInput, type HoldKind } from '@/lib/holds/input';
import { windowsAfter } from '@/lib/holds/windows';
import { listHosts } from '@/lib/hosts/contracts';
import { now } from '@/lib/platform/clock';
import { bodyOf, draftOf, fieldsFor, newDraft } from './draft';
import type { Subject } from './subject';
import { WindowTimes } from './window-times';
import { KIND_WORDS } from './wording';

const WINDOWS_SHOWN = 3;

function NextWindows({ values, stored }: { values: Values; stored?: HoldRow }) {
  const [readerZone, at] = [useZone(), useNow()];
  const body = bodyOf(values, { readerZone, stored, at });
  const schedule = holdInput.safeParse({ ...body, scope: 'all', name: null, reason: null }).data;
  if (!schedule?.repeat) return null;
  const coming = windowsAfter(schedule, at);
  const windows = Array.from({ length: WINDOWS_SHOWN }).flatMap(() => coming.next().value ?? []);
  return (
    <div className="rounded-lg bg-sunken px-3 py-2 text-[13px]">
      <p className="font-medium">{windows.length > 0 ? 'Next, in your time' : 'No window is left'}</p>
      <ul aria-label="Next windows" className="text-muted tabular-nums">
        {windows.map((window) => (
          <li key={window.starts}>
            <WindowTimes {...window} />
          </li>
        ))}
      </ul>
    </div>
  );
}

interface HoldFormProps extends Subject {
  /** The hold to change. Without it, one is added. */
  stored?: HoldRow;
  onDone: () => void;
}

export function HoldForm({ stored, onDone, ...subject }: HoldFormProps) {
  const readerZone = useZone();
  const form = useForm(stored ? draftOf(stored, readerZone) : newDraft(subject));
  const { values } = form;
  const kind = values.kind as HoldKind;
  const hosts = useLazyRead(listHosts, { query: { sort: 'name' } }, { enabled: values.scope === 'host' }).data
    ?.hosts;
  const create = useWrite(holdWrites[kind].create);
  const update = useWrite(holdWrites[kind].update);

  const submit = () =>
    form.attempt(holdInput, bodyOf(values, { readerZone, stored, at: now() }), async (body) => {
      await (stored ? update.mutateAsync({ params: { id: stored.id }, body }) : create.mutateAsync({ body }));
      onDone();
    });
  // A length stands in for the end.
  const isLength = values.when === 'now';
  const errors = form.errors.map((error) =>
    isLength && error.field === 'ends' ? { ...error, field: 'durationMs' } : error,
  );
  const set: typeof form.set = (path, value) => {
    form.set(path, value);
    if (path[0] === 'scope') form.set(['name'], undefined);
    if (path[0] === 'durationMs') form.set(['ends'], undefined);
  };
  return (
    <Form
      form={{ ...form, errors, set }}
      fields={fieldsFor(values, readerZone, !stored, hosts?.map(({ name }) => name) ?? [])}
      foldedLabel={values.repeat ? 'More options' : 'Repeat and time zone'}
      submitLabel={stored ? 'Save' : `Add ${KIND_WORDS[kind].noun}`}
      onSubmit={submit}
    >
      <NextWindows values={values} stored={stored} />
    </Form>
  );
}
