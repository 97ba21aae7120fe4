import { redirect } from 'next/navigation';
import { AuthFrame } from '@/components/auth/auth-frame';
import { ConsentForm } from '@/components/auth/consent-form';
import { leadToSignIn, pageRequest } from '@/components/data/visit';
import { Button } from '@/components/ui/button';
import { getConsent } from '@/lib/access/oauth/contracts';
import { isProblem } from '@/lib/platform/http/problem';
import { callLocally } from '@/lib/root/api';

const REFUSED = 'This agent cannot connect';

export default async function AuthorizePage() {
  const { url, request } = await pageRequest();
  const query = { request: url.search.slice(1) };
  const consent = await callLocally(getConsent, { query }, { request, project: null }).catch((error) => {
    if (!isProblem(error)) throw error;
    return error.status === 401 ? leadToSignIn() : error;
  });
  if (isProblem(consent)) {
    return (
      <AuthFrame title={REFUSED}>
        <p role="alert" className="wrap-anywhere first-letter:uppercase">
          {consent.message}.
        </p>
      </AuthFrame>
    );
  }
  if (consent.fault) {
    // Anyone may register any address, so only a click leads away from the person's own computer.
    if (consent.local) redirect(consent.refusalLocation);
    return (
      <AuthFrame title={REFUSED}>
        <p role="alert" className="wrap-anywhere">
          Its request is not valid: {consent.fault}. Going back leads to {consent.destination}.
        </p>
        <Button asChild>
          <a href={consent.refusalLocation}>Back to the agent</a>
        </Button>
      </AuthFrame>
    );
  }
  return (
    <AuthFrame title={`Connect ${consent.name}?`}>
      <ConsentForm consent={consent} request={query.request} />
    </AuthFrame>
  );
}
