import { z } from 'zod';
import { errorFields } from '../errors/fields';
import { vitalsFields } from '../vitals/fields';
import { storedText } from './stored-text';

const LONGEST_NAME = 120;
const LONGEST_VALUE = 500;
const MOST_PROPS = 30;

function storedProps(given: Record<string, unknown> | null | undefined): Record<string, string> {
  const entries = Object.entries(given ?? {})
    .filter(([, value]) => value !== null)
    .map(([name, value]): [string, string] => [
      storedText(name, LONGEST_NAME),
      storedText(typeof value === 'string' ? value : JSON.stringify(value), LONGEST_VALUE),
    ]);
  return Object.fromEntries(entries.filter(([name, value]) => name && value).slice(0, MOST_PROPS));
}

const onPage = { site: z.string(), url: z.string() };
const eventName = z
  .string()
  .overwrite((name) => storedText(name, LONGEST_NAME))
  .min(1, 'must not be empty');
const referrer = z.string().nullish();

/** Unknown fields are passed over, since a browser may hold a newer script. */
export const trackerBody = z.discriminatedUnion(
  'type',
  [
    z.object({ type: z.literal('pageview'), ...onPage, referrer }),
    z.object({
      type: z.literal('event'),
      ...onPage,
      referrer,
      name: z.preprocess((name) => (typeof name === 'number' ? String(name) : name), eventName),
      props: z.record(z.string(), z.unknown()).nullish().transform(storedProps),
    }),
    errorFields.extend({ type: z.literal('error'), ...onPage }),
    vitalsFields.extend({ type: z.literal('vitals'), ...onPage }),
  ],
  {
    error: ({ code }) =>
      code === 'invalid_union' ? 'must be one of pageview, event, error, vitals' : undefined,
  },
);
export type TrackerBody = z.output<typeof trackerBody>;
