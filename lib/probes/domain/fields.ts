import { z } from 'zod';
import { degradedField, expectField } from '../assertion-fields';
import { isAddress, type Place } from '../place';
import { placeField, timeoutField } from '../target-fields';

export function domainIn({ host }: Place): string | null {
  const name = host.replace(/\.$/, '');
  return name.includes('.') && !isAddress(name) ? name : null;
}

export const domainFields = z.strictObject({
  kind: z.literal('domain'),
  target: placeField(domainIn, 'must be a domain, such as acme.test').meta({
    title: 'Domain',
    description: 'Its registry is asked once a day when it expires.',
    placeholder: 'acme.test',
  }),
  // There is nothing to assert, but clients send an assertion of nulls with every kind.
  expect: expectField(z.strictObject({ degraded: degradedField })),
  timeoutMs: timeoutField(),
});
export type DomainFields = z.output<typeof domainFields>;
