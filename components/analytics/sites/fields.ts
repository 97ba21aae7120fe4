import type { Field } from '@/components/form/fields';
import { useHydrated } from '@/components/ui/use-hydrated';

/** A choice of the browser's zones and the one in use. The server knows other zones, so it lists none. */
export function useZoneField(current: string): Partial<Field> {
  const inBrowser = useHydrated();
  const zones = new Set([current, 'UTC', ...(inBrowser ? Intl.supportedValuesOf('timeZone') : [])]);
  return {
    description: 'Where its days begin and end.',
    control: 'choice',
    choices: [...zones].sort().map((zone) => ({ value: zone, label: zone })),
  };
}

export const SERVICE_FIELD: Partial<Field> = {
  short: true,
  description: 'Its deploys and incidents show on the chart.',
};
