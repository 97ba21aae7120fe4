import { DAY } from '@/lib/platform/duration';
import type { CheckKind } from '../kind';
import { readPlace } from '../place';
import { domainFields, domainIn } from './fields';

export const domainKind: CheckKind<typeof domainFields> = {
  label: 'Domain registration',
  fixedEveryMs: DAY,
  schema: domainFields,
  // A domain on its own is taken for a website.
  recognizes: () => false,
  suggestNames(typed) {
    const place = readPlace(typed);
    const domain = place && domainIn(place);
    return domain ? { name: `${domain.replace(/^www\.(?=.+\.)/, '')} registration`, service: domain } : null;
  },
  endpoint: ({ target }) => ({ host: target, port: null }),
};
