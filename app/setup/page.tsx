import { redirect } from 'next/navigation';
import { AuthFrame } from '@/components/auth/auth-frame';
import { readAuth } from '@/components/auth/read-auth';
import { SetupForm } from '@/components/auth/setup-form';

export default async function SetupPage({ searchParams }: { searchParams: Promise<{ token?: unknown }> }) {
  if (!(await readAuth()).needsSetup) redirect('/sign-in');
  const { token } = await searchParams;
  if (typeof token !== 'string' || !token.trim()) {
    return (
      <AuthFrame title="Open the setup link">
        <p>
          kogut has no account yet. The link that creates the first one is printed where{' '}
          <code>kogut start</code> runs, or in the log of <code>kogut worker</code>.
        </p>
        <p className="text-muted">
          If you set <code>KOGUT_SETUP_TOKEN</code>, the link is <code>/setup?token=</code> followed by its
          value.
        </p>
      </AuthFrame>
    );
  }
  return (
    <AuthFrame title="Create the first account" description="It is an admin, and can add other people later.">
      <SetupForm token={token} />
    </AuthFrame>
  );
}
