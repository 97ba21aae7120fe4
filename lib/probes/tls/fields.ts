import { z } from 'zod';
import { word } from '@/lib/platform/fields';
import { expectSpeedField } from '../assertion-fields';
import { ipFamilyField, placeField, refusePlaceOfOtherFamily, timeoutField } from '../target-fields';
import { tlsFields } from '../tls-fields';
import { OPENINGS, writeTlsTarget } from './target';

export const tlsCheckFields = z
  .strictObject({
    kind: z.literal('tls'),
    target: placeField(writeTlsTarget, 'must be a host and perhaps a port, such as mail.acme.test:993').meta({
      title: 'Host and port',
      description: 'Port 443 unless you name another.',
      placeholder: 'mail.acme.test:993',
    }),
    starttls: word(OPENINGS).nullish().meta({
      title: 'STARTTLS',
      description: 'The protocol that is spoken before TLS starts.',
      placeholder: 'by the port',
    }),
    expect: expectSpeedField('From the DNS lookup to the end of the handshake.'),
    timeoutMs: timeoutField(),
    ...tlsFields,
    ipFamily: ipFamilyField,
  })
  .superRefine(refusePlaceOfOtherFamily);
export type TlsCheckFields = z.output<typeof tlsCheckFields>;
