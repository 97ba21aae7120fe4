'use client';

import { useWrite } from '@/components/data/use-write';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { signOut } from '@/lib/access/contracts';

export function SignOutButton() {
  const leave = useWrite(signOut, { refresh: false });
  return (
    <>
      <Button
        busy={leave.isPending}
        onClick={() => leave.mutate({}, { onSuccess: () => location.assign('/') })}
      >
        Sign out
      </Button>
      <ErrorText error={leave.error} />
    </>
  );
}
