import { Ago, Time } from '@/components/ui/time';

/** The age and the last use of a token or a key. */
export function Usage({ createdAt, lastUsedAt }: { createdAt: number; lastUsedAt: number | null }) {
  return (
    <>
      created <Time at={createdAt} /> ·{' '}
      {lastUsedAt === null ? (
        'never used'
      ) : (
        <>
          used <Ago at={lastUsedAt} />
        </>
      )}
    </>
  );
}
