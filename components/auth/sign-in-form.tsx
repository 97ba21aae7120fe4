'use client';

import { useWrite } from '@/components/data/use-write';
import { SchemaForm } from '@/components/form/schema-form';
import { signIn } from '@/lib/access/contracts';

export function SignInForm({ next }: { next: string }) {
  const start = useWrite(signIn, { refresh: false });
  return (
    <SchemaForm
      schema={signIn.body}
      overrides={{
        email: { autoComplete: 'username' },
        password: { control: 'password', autoComplete: 'current-password' },
      }}
      submitLabel="Sign in"
      onSubmit={(body) => start.mutateAsync({ body }).then(() => location.replace(next))}
    />
  );
}
