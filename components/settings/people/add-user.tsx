import { useWrite } from '@/components/data/use-write';
import { describeFields } from '@/components/form/fields';
import { Form } from '@/components/form/form';
import { createUser } from '@/lib/access/people/contracts';
import { createServiceAccount } from '@/lib/access/service-accounts/contracts';
import { checkbox, useRightsForm } from './use-rights-form';

const KIND_FIELD = checkbox(
  'isService',
  'Service account',
  'For a program or an AI agent. It has keys in place of a password.',
);

const PERSON_FIELDS = describeFields(createUser.body.pick({ email: true, password: true }), {
  email: {},
  password: {
    control: 'password',
    prominent: true,
    description: 'At least 8 characters. Leave it empty for someone who uses single sign-on.',
  },
});

const SERVICE_FIELDS = describeFields(createServiceAccount.body.pick({ name: true }), {
  name: { placeholder: 'claude-agent' },
});

export function AddUser({ onDone }: { onDone: () => void }) {
  const addPerson = useWrite(createUser);
  const addService = useWrite(createServiceAccount);
  const { form, fields, rights } = useRightsForm({ role: 'viewer', projects: null });
  const { isService, name, email, password } = form.values;

  function submit() {
    if (isService) {
      return form.attempt(createServiceAccount.body, { name, ...rights }, (body) =>
        addService.mutateAsync({ body }).then(onDone),
      );
    }
    return form.attempt(createUser.body, { email, password, ...rights }, (body) =>
      addPerson.mutateAsync({ body }).then(onDone),
    );
  }

  return (
    <Form
      form={form}
      fields={[KIND_FIELD, ...(isService ? SERVICE_FIELDS : PERSON_FIELDS), ...fields]}
      submitLabel="Add user"
      onSubmit={submit}
    />
  );
}
