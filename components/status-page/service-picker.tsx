import type { FormState } from '@/components/form/use-form';
import type { PublishedService } from '@/lib/status-page/bulletins/contracts';

/** Checkboxes for a form's `services`, under the names that the public knows. */
export function ServicePicker({ form, services }: { form: FormState; services: PublishedService[] }) {
  if (services.length === 0) return null;
  const chosen = form.values.services as string[];
  const toggle = (name: string, on: boolean) =>
    form.set(['services'], on ? [...chosen, name] : chosen.filter((each) => each !== name));
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium">Affected services</legend>
      <div className="grid max-h-48 grid-cols-1 gap-x-4 overflow-y-auto @sm:grid-cols-2">
        {services.map(({ id, name, publicName }) => (
          <label key={id} className="flex items-center gap-2 p-1 wrap-anywhere">
            <input
              type="checkbox"
              checked={chosen.includes(name)}
              onChange={({ target }) => toggle(name, target.checked)}
              className="size-4 shrink-0 accent-ink"
            />
            {publicName}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
