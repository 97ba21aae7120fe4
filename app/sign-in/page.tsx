import { redirect } from 'next/navigation';
import { AuthFrame } from '@/components/auth/auth-frame';
import { ProviderButtons } from '@/components/auth/provider-buttons';
import { readAuth } from '@/components/auth/read-auth';
import { SignInForm } from '@/components/auth/sign-in-form';
import { pageRequest } from '@/components/data/visit';
import { refusalSentence } from '@/lib/access/methods/refusals';
import { nextPath } from '@/lib/access/next-path';
import { proxyVisitor } from '@/lib/access/proxy/visitor';

type Query = Promise<{ next?: unknown; error?: unknown }>;

const FOOTNOTE = 'mt-2 border-t pt-4 text-[13px] text-muted';

export default async function SignInPage({ searchParams }: { searchParams: Query }) {
  const { needsSetup, user, password, providers, proxy } = await readAuth();
  if (needsSetup && providers.length === 0 && !proxy) redirect('/setup');
  const query = await searchParams;
  const next = nextPath(query.next);
  if (user) redirect(next);

  const proxyRefusal = await proxyVisitor((await pageRequest()).request);
  const hasNoButton = !password && providers.length === 0;
  const silence = hasNoButton && (proxy ? 'proxy-silent' : 'keys-only');
  const refusal = refusalSentence(proxyRefusal ?? query.error) ?? refusalSentence(silence);
  return (
    <AuthFrame title="Sign in">
      {refusal && (
        <p role="alert" className="rounded-lg border border-down/30 bg-down-soft px-3 py-2">
          {refusal}
        </p>
      )}
      {!proxyRefusal && <ProviderButtons providers={providers} next={next} isOnlyWay={!password} />}
      {!proxyRefusal && password && !needsSetup && (
        <>
          {providers.length > 0 && <p className="text-center text-[13px] text-muted">or with a password</p>}
          <SignInForm next={next} />
          <p className={FOOTNOTE}>
            Lost your password? Run <code className="whitespace-nowrap">kogut reset-password EMAIL</code> on
            the server.
          </p>
        </>
      )}
      {needsSetup && (
        <p className={FOOTNOTE}>
          There is no admin yet. The link that creates one is printed where kogut runs.
        </p>
      )}
    </AuthFrame>
  );
}
