import { useWrite } from '@/components/data/use-write';
import { describeFields } from '@/components/form/fields';
import { Form } from '@/components/form/form';
import { SchemaForm } from '@/components/form/schema-form';
import { useForm } from '@/components/form/use-form';
import {
  bulletinFields,
  changeBulletin,
  declaration,
  declareBulletin,
  postBulletinUpdate,
  updateFields,
  type BulletinView,
  type PublishedService,
} from '@/lib/status-page/bulletins/contracts';
import { STAGE_WORDS } from '@/lib/status-page/bulletins/wording';
import { ServicePicker } from './service-picker';
import { choicesOf, IMPACT_WORDS } from './wording';

const HINTS = {
  title: { placeholder: 'Payments are failing' },
  impact: { choices: choicesOf(IMPACT_WORDS) },
  status: { choices: choicesOf(STAGE_WORDS), required: true, prominent: true },
  text: { placeholder: 'What your users notice, and what you are doing about it.' },
};

const TAKING_OVER =
  'Investigating and Identified keep it open until you resolve it. With Monitoring it resolves once the checks recover.';

interface DeclareFormProps {
  services: PublishedService[];
  affected?: PublishedService[];
  /** The private incident that it is written from. */
  incident?: string;
  onDone: () => void;
}

export function DeclareForm({ services, affected = [], incident, onDone }: DeclareFormProps) {
  const names = affected.map(({ name }) => name);
  const isMild = affected.length > 0 && affected.every(({ state }) => state !== 'outage');
  const form = useForm({
    impact: isMild ? 'degraded' : 'outage',
    status: 'investigating',
    services: names,
    incident,
  });
  const declare = useWrite(declareBulletin);
  return (
    <Form
      form={form}
      fields={describeFields(declaration, HINTS).filter(
        ({ name }) => !['services', 'incident'].includes(name),
      )}
      submitLabel="Publish"
      onSubmit={() =>
        form.attempt(declaration, form.values, (body) => declare.mutateAsync({ body }).then(onDone))
      }
    >
      <ServicePicker form={form} services={services} />
    </Form>
  );
}

interface UpdateFormProps {
  bulletin: BulletinView;
  incident?: string;
  onDone: () => void;
}

export function UpdateForm({ bulletin: { id, status, automatic }, incident, onDone }: UpdateFormProps) {
  const post = useWrite(postBulletinUpdate);
  return (
    <SchemaForm
      schema={updateFields}
      overrides={{
        ...HINTS,
        status: { ...HINTS.status, short: false, description: automatic ? TAKING_OVER : '' },
      }}
      hidden={['incident']}
      initial={{ status, incident }}
      submitLabel="Publish"
      onSubmit={(body) => post.mutateAsync({ params: { id }, body }).then(onDone)}
    />
  );
}

interface ChangeFormProps {
  bulletin: BulletinView;
  services: PublishedService[];
  onDone: () => void;
}

export function ChangeForm({ bulletin, services, onDone }: ChangeFormProps) {
  const { id, title, impact, automatic } = bulletin;
  const affected = services.filter((service) => bulletin.services.some((each) => each.id === service.id));
  const form = useForm(automatic ? { title } : { title, impact, services: affected.map(({ name }) => name) });
  const change = useWrite(changeBulletin);
  const submit = () =>
    form.attempt(
      automatic ? changeBulletin.body.required({ title: true }) : bulletinFields,
      form.values,
      async (body) => {
        // A generated title that was stored would keep naming a service that is made private later.
        const typed = body.title === title ? undefined : body.title;
        await change.mutateAsync({ params: { id }, body: { ...body, title: typed } });
        onDone();
      },
    );
  const shown = automatic ? ['title'] : ['title', 'impact'];
  const fields = describeFields(bulletinFields, HINTS).filter(({ name }) => shown.includes(name));
  return (
    <Form form={form} fields={fields} submitLabel="Save" onSubmit={submit}>
      {!automatic && <ServicePicker form={form} services={services} />}
    </Form>
  );
}
