import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copyable';
import { listServices } from '@/lib/overview/contracts';

interface ShownOnceProps {
  name: 'Token' | 'Key';
  secret: string;
  /** Whether it may read, so that there is something to try. */
  reads: boolean;
  onDone: () => void;
  children?: ReactNode;
}

export function ShownOnce({ name, secret, reads, onDone, children }: ShownOnceProps) {
  const curl = `curl -H "Authorization: Bearer ${secret}" ${location.origin}${listServices.path}`;
  return (
    <div className="flex flex-col gap-4">
      <p role="status">
        Copy the {name.toLowerCase()} now. kogut keeps only its hash, and cannot show it again.
      </p>
      <Copyable name={name} text={secret} />
      {reads && <Copyable name="Try it" text={curl} />}
      {children}
      <Button variant="primary" className="self-end" autoFocus onClick={onDone}>
        Done
      </Button>
    </div>
  );
}
