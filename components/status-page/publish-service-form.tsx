import { useLazyRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { SchemaForm } from '@/components/form/schema-form';
import { SERVICE_HINTS } from '@/components/service-form/service-fields';
import { ErrorText } from '@/components/ui/error-text';
import { TextLink } from '@/components/ui/text-link';
import { listServices } from '@/lib/overview/contracts';
import { saveService, serviceFields, serviceName } from '@/lib/services/contracts';
import type { PublishedService } from '@/lib/status-page/bulletins/contracts';

const MOST_OFFERED = 2000;

const appearance = serviceFields.pick({ publicName: true, group: true, public: true });
const newcomer = appearance.extend({ name: serviceName });

const HINTS = {
  publicName: { ...SERVICE_HINTS.publicName, prominent: true },
  group: { ...SERVICE_HINTS.group, prominent: true },
};

export function PublishServiceForm({ onDone }: { onDone: () => void }) {
  const { data, error } = useLazyRead(listServices, { query: { limit: MOST_OFFERED } });
  const save = useWrite(saveService);
  if (!data) return <ErrorText error={error} />;
  const names = data.services.filter((each) => !each.public && !each.managed).map(({ name }) => name);
  if (names.length === 0) {
    return (
      <p>
        No service is left to choose. <TextLink href="/services">Add a check</TextLink>, or give a service in{' '}
        <code>kogut.toml</code> the line <code>public = true</code>.
      </p>
    );
  }
  const choices = names.toSorted().map((name) => ({ value: name, label: name }));
  return (
    <SchemaForm
      schema={newcomer}
      overrides={{ name: { title: 'Service', control: 'choice', choices, short: false }, ...HINTS }}
      hidden={['public']}
      initial={{ public: true }}
      submitLabel="Publish"
      onSubmit={({ name, ...body }) => save.mutateAsync({ params: { name }, body }).then(onDone)}
    />
  );
}

export function AppearanceForm({ service, onDone }: { service: PublishedService; onDone: () => void }) {
  const { name, publicName, group } = service;
  const save = useWrite(saveService);
  return (
    <SchemaForm
      schema={appearance}
      overrides={HINTS}
      initial={{ public: true, publicName: publicName === name ? null : publicName, group }}
      submitLabel="Save"
      onSubmit={(body) => save.mutateAsync({ params: { name }, body }).then(onDone)}
    />
  );
}
