'use client';

import { useState } from 'react';
import { useWrite } from '@/components/data/use-write';
import { describeLimit } from '@/components/settings/people/use-rights-form';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { Fact, Facts } from '@/components/ui/facts';
import { useHydrated } from '@/components/ui/use-hydrated';
import { createGrant, type getConsent } from '@/lib/access/oauth/contracts';
import { roleMay } from '@/lib/platform/operations/caller';
import type { Output } from '@/lib/platform/operations/contract';

export function ConsentForm({ consent, request }: { consent: Output<typeof getConsent>; request: string }) {
  const { name, domain, destination, local, email, role, projects, refusalLocation } = consent;
  const grant = useWrite(createGrant, { refresh: false });
  const isLive = useHydrated();
  const [outcome, setOutcome] = useState<string>();

  // By script, since the page's policy lets no form lead to another site. An app's scheme leaves the page open.
  function leave(address: string, said: string) {
    setOutcome(said);
    location.replace(address);
  }
  const allow = () =>
    grant.mutate({ body: { request, name } }, { onSuccess: ({ location }) => leave(location, 'Allowed') });

  if (outcome) return <p role="status">{outcome}. You can go back to the agent.</p>;
  return (
    <>
      <p>
        It will read your checks, incidents, traces, logs, metrics and analytics, and may propose checks
        {roleMay(role, 'write') ? ' and resolve alerts' : ''}. It cannot change settings.
      </p>
      <Facts>
        <Fact name="Its name">{domain ? `Published by ${domain}` : 'Not verified'}</Fact>
        <Fact name="Redirects to">
          <b>{destination}</b>
          {local && <span className="block text-muted">a program on this computer</span>}
        </Fact>
        <Fact name="Acts as">{email}</Fact>
        <Fact name="Role">{role}</Fact>
        <Fact name="Projects">{describeLimit(projects)}</Fact>
      </Facts>
      <p className="border-t pt-3 text-[13px] text-muted">
        Allow it only if you began this yourself just now. You can disconnect it under Settings → Your
        account.
      </p>
      <ErrorText error={grant.error} />
      <div className="grid grid-cols-2 gap-2">
        <Button disabled={!isLive} onClick={() => leave(refusalLocation, 'Denied')}>
          Deny
        </Button>
        <Button variant="primary" disabled={!isLive} busy={grant.isPending} onClick={allow}>
          Allow
        </Button>
      </div>
    </>
  );
}
