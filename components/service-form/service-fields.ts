import type { Field } from '@/components/form/fields';

/** The API stores these, but nothing acts on them, so a form would promise too much. */
export const FIELDS_WITHOUT_EFFECT = ['slo'];

export const SERVICE_HINTS: Record<string, Partial<Field>> = {
  name: { placeholder: 'checkout' },
  dependsOn: {
    placeholder: 'db, payments',
    description: 'The services it needs. A new name adds that service.',
  },
  public: { description: 'Anyone can then see its public name, state and uptime.' },
  publicName: { placeholder: 'Checkout', description: 'What the status page calls it. Its name by default.' },
  group: { placeholder: 'Shop', description: 'A heading on the status page.' },
  hosts: {
    placeholder: 'web-1, web-2',
    description: 'The hosts it runs on, by name. When one goes silent, this service joins its incident.',
  },
};
