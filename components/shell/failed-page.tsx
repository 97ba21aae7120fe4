'use client';

import { useQueryErrorResetBoundary } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Button } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { SECOND } from '@/lib/platform/duration';

const RETRY_MS = 10 * SECOND;

export function FailedPage({ retry }: { retry: () => void }) {
  const { reset } = useQueryErrorResetBoundary();
  useEffect(() => {
    reset();
    const trying = setInterval(retry, RETRY_MS);
    return () => clearInterval(trying);
  }, [reset, retry]);
  return (
    <>
      <PageHeader
        title="This page could not be loaded"
        description={
          <>
            kogut may have lost its database. Its{' '}
            <a href="/healthz" className="text-link underline">
              health report
            </a>{' '}
            and its log say more. This page tries again by itself.
          </>
        }
      />
      <Button className="self-start" onClick={() => retry()}>
        Try again
      </Button>
    </>
  );
}
