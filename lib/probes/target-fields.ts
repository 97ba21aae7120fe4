import { z } from 'zod';
import { SECOND } from '@/lib/platform/duration';
import { duration, line } from '@/lib/platform/fields';
import { refusalOfHost } from './dial/guard';
import { MASK } from './kind';
import { isAddress, type Place, readPlace } from './place';

export const PARTLY_MASKED = `has text added to a hidden value: replace all of ${MASK} or none of it`;

export function faultOfHost(host: string): string | null {
  const refusal = refusalOfHost(host, { allowPrivate: true });
  return refusal && `is ${refusal}, to which kogut never connects`;
}

/** Text that is stored in its clean form, or refused with its fault. */
export function targetField(
  clean: (typed: string) => string | null | undefined,
  faultOf: (typed: string) => string | null,
) {
  return line(4000)
    .overwrite((typed) => (typed.length > 4000 ? typed : (clean(typed) ?? typed)))
    .max(4000, { error: 'must be at most 4000 characters', abort: true })
    .superRefine((typed, context) => {
      const message = typed && faultOf(typed);
      if (message) context.addIssue({ code: 'custom', message });
    });
}

/** A host or a port on one. `write` gives the stored form, or null for a place that will not do. */
export function placeField(write: (place: Place) => string | null, help: string) {
  return targetField(
    (typed) => {
      const place = readPlace(typed);
      return place && write(place);
    },
    (typed) => {
      const place = readPlace(typed);
      return place && write(place) ? faultOfHost(place.host) : help;
    },
  );
}

export function timeoutField(description = 'For the whole try.') {
  return duration(100, 120 * SECOND)
    .nullish()
    .meta({ title: 'Timeout', description, placeholder: '10s' });
}

export const ipFamilyField = z.literal([4, 6]).nullish().meta({
  title: 'IP version',
  description: 'Use only this version. Otherwise one that works is enough.',
  placeholder: 'either',
});

export function refuseOtherFamily(
  host: string | undefined,
  ipFamily: 4 | 6 | null | undefined,
  context: z.RefinementCtx,
): void {
  if (!host || !ipFamily || !isAddress(host)) return;
  const family = host.includes(':') ? 6 : 4;
  const message = `cannot be ${ipFamily}, since the target has an IPv${family} address`;
  if (family !== ipFamily) context.addIssue({ code: 'custom', path: ['ipFamily'], message });
}

/** The same, as a refinement of fields whose target is a place. */
export function refusePlaceOfOtherFamily(
  fields: { target: string; ipFamily?: 4 | 6 | null },
  context: z.RefinementCtx,
): void {
  refuseOtherFamily(readPlace(fields.target)?.host, fields.ipFamily, context);
}
