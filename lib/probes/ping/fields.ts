import { z } from 'zod';
import { expectSpeedField } from '../assertion-fields';
import { ipFamilyField, placeField, refusePlaceOfOtherFamily, timeoutField } from '../target-fields';

export const pingFields = z
  .strictObject({
    kind: z.literal('ping'),
    target: placeField(({ host }) => host, 'must be a host name or an IP address').meta({
      title: 'Host',
      placeholder: 'gateway.acme.test',
    }),
    expect: expectSpeedField('The round trip of the packet that came back.'),
    timeoutMs: timeoutField('Shared by up to three packets.'),
    ipFamily: ipFamilyField,
  })
  .superRefine(refusePlaceOfOtherFamily);
export type PingFields = z.output<typeof pingFields>;
