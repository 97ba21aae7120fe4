'use client';

import { useWrite } from '@/components/data/use-write';
import { SchemaForm } from '@/components/form/schema-form';
import { setUp } from '@/lib/access/contracts';

export function SetupForm({ token }: { token: string }) {
  const create = useWrite(setUp, { refresh: false });
  return (
    <SchemaForm
      schema={setUp.body}
      overrides={{
        email: { autoComplete: 'username' },
        password: { control: 'password', description: 'At least 8 characters.' },
      }}
      hidden={['token']}
      initial={{ token }}
      submitLabel="Create account"
      onSubmit={(body) => create.mutateAsync({ body }).then(() => location.replace('/'))}
    />
  );
}
