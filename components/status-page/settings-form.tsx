import { useState } from 'react';
import { useLazyRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { describeFields } from '@/components/form/fields';
import { Form } from '@/components/form/form';
import { useForm } from '@/components/form/use-form';
import { Button } from '@/components/ui/button';
import { getSettings } from '@/lib/overview/contracts';
import { setStatusPage, type StatusPageSettings } from '@/lib/status-page/settings/contracts';
import { MOST_LOGO_BYTES, pageFields } from '@/lib/status-page/settings/fields';

function readAsDataUrl(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} could not be read`));
    reader.readAsDataURL(file);
  });
}

export function SettingsForm({ page, onDone }: { page: StatusPageSettings; onDone: () => void }) {
  const { title, siteUrl, domain, emailChannel } = page;
  const form = useForm({ title, siteUrl, domain, emailChannel });
  /** Null removes the stored one. */
  const [file, setFile] = useState<File | null>();
  const save = useWrite(setStatusPage);
  const channels = useLazyRead(getSettings, {}).data?.channels ?? [];
  const names = channels.filter(({ kind }) => kind === 'email').map(({ name }) => name);
  // The stored one may be another project's.
  const offered = new Set(emailChannel ? [emailChannel, ...names] : names);
  const choices = [...offered].map((name) => ({ value: name, label: name }));
  const fields = describeFields(pageFields, {
    title: {},
    siteUrl: {},
    domain: {},
    emailChannel: {
      control: 'choice',
      choices,
      short: false,
      placeholder: 'None: nobody can subscribe',
      description: 'Its SMTP settings send the mail to subscribers. Add one under Settings.',
    },
  });
  const submit = () =>
    form.attempt(pageFields, form.values, async (body) => {
      if (file && file.size > MOST_LOGO_BYTES)
        throw new Error(`The logo must be at most ${MOST_LOGO_BYTES / 1024} KiB`);
      await save.mutateAsync({ body: { ...body, logo: file && (await readAsDataUrl(file)) } });
      onDone();
    });
  return (
    <Form form={form} fields={fields} submitLabel="Save" onSubmit={submit}>
      <div className="flex flex-wrap items-end gap-2">
        <label className="flex min-w-0 flex-1 basis-56 flex-col gap-1.5 font-medium">
          Logo
          <input
            type="file"
            accept=".png,.jpg,.jpeg,.gif,.webp,.svg"
            onChange={({ target }) => setFile(target.files?.[0])}
            className="w-full font-normal text-muted file:mr-3 file:h-9 file:rounded-lg file:border file:border-line-strong file:px-3 file:font-medium file:text-ink"
          />
        </label>
        {page.logo && file === undefined && <Button onClick={() => setFile(null)}>Remove logo</Button>}
        {file === null && <p className="py-2 text-muted">Removed when you save.</p>}
      </div>
    </Form>
  );
}
