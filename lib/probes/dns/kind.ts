import type { CheckKind } from '../kind';
import { readPlace } from '../place';
import { dnsFields } from './fields';

export const dnsKind: CheckKind<typeof dnsFields> = {
  label: 'DNS record',
  schema: dnsFields,
  recognizes(typed) {
    const place = readPlace(typed);
    if (!place) return false;
    return place.isBare
      ? !place.port && /(^|\.)_|\.(in-addr|ip6)\.arpa\.?$/.test(place.host)
      : place.scheme === 'dns';
  },
  suggestNames(typed) {
    const host = readPlace(typed)?.host.replace(/\.$/, '');
    return host ? { name: `DNS for ${host}`, service: host.replace(/^(.*\.)?_[^.]*\./, '') } : null;
  },
  endpoint: ({ target }) => ({ host: target, port: null }),
};
