import type { CheckKind } from '../kind';
import { isAddress, readPlace } from '../place';
import { pingFields } from './fields';

export const pingKind: CheckKind<typeof pingFields> = {
  label: 'Ping',
  schema: pingFields,
  recognizes(typed) {
    const place = readPlace(typed);
    if (!place) return false;
    return place.isBare ? !place.port && isAddress(place.host) : /^(ping|icmp)$/.test(place.scheme);
  },
  suggestNames(typed) {
    const place = readPlace(typed);
    return place && { name: `Ping to ${place.host}`, service: place.host };
  },
  endpoint: ({ target }) => ({ host: target, port: null }),
};
