import { redirect } from 'next/navigation';
import { AuthFrame } from '@/components/auth/auth-frame';
import { nextPath } from '@/components/auth/next-path';
import { readAuth } from '@/components/auth/read-auth';
import { SignInForm } from '@/components/auth/sign-in-form';

export default async function SignInPage({ searchParams }: { searchParams: Promise<{ next?: unknown }> }) {
  const { needsSetup, user } = await readAuth();
  if (needsSetup) redirect('/setup');
  const next = nextPath((await searchParams).next);
  if (user) redirect(next);
  return (
    <AuthFrame title="Sign in">
      <SignInForm next={next} />
      <p className="mt-2 border-t pt-4 text-[13px] text-muted">
        Lost your password? Run <code className="whitespace-nowrap">kogut reset-password EMAIL</code> on the
        server.
      </p>
    </AuthFrame>
  );
}
