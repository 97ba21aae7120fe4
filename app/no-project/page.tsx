import { redirect } from 'next/navigation';
import { AuthFrame } from '@/components/auth/auth-frame';
import { readAuth } from '@/components/auth/read-auth';
import { SignOutButton } from '@/components/auth/sign-out-button';
import { pageRequest } from '@/components/data/visit';
import { listSessions } from '@/lib/access/people/contracts';
import { callLocally } from '@/lib/root/api';

export default async function NoProjectPage() {
  const { user, proxySignOut } = await readAuth();
  if (!user) redirect('/');
  const { request } = await pageRequest();
  const { projects } = await callLocally(listSessions, {}, { request, project: null });
  if (projects?.length !== 0) redirect('/');
  return (
    <AuthFrame
      title="You have no project"
      description={`Ask an admin to give ${user.email} one, then reload.`}
    >
      {proxySignOut === undefined && <SignOutButton />}
    </AuthFrame>
  );
}
