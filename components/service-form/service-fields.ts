import type { Field } from '@/components/form/fields';

/** The API stores these, but nothing acts on them, so a form would promise too much. */
export const FIELDS_WITHOUT_EFFECT = ['public', 'slo'];

export const SERVICE_HINTS: Record<string, Partial<Field>> = {
  name: { placeholder: 'checkout' },
  dependsOn: {
    placeholder: 'db, payments',
    description: 'The services it needs. A new name adds that service.',
  },
  hosts: { placeholder: 'web-1, web-2', description: 'The machines it runs on.' },
};
