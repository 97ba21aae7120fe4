import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';
import { Ago, Due, Time } from '@/components/ui/time';
import type { CheckExpiry } from '@/lib/checks/contracts';

export const EXPIRING_THING = { certificate: 'Certificate', domain: 'Registration' };

export function ExpiryCard({ expiry: { kind, subject, expires, seen } }: { expiry: CheckExpiry }) {
  return (
    <Card title={EXPIRING_THING[kind]}>
      <Facts>
        <Fact name="For">{subject}</Fact>
        <Fact name={expires < seen ? 'Expired' : 'Expires'}>
          <Due at={expires} />
        </Fact>
        <Fact name="Valid until">
          <Time at={expires} />
        </Fact>
        <Fact name="Last seen">
          <Ago at={seen} />
        </Fact>
      </Facts>
    </Card>
  );
}
