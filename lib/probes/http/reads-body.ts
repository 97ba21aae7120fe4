import type { HttpAssertion } from './assertion-fields';

// Apart from the schema, so that running a check does not load zod.
export function readsBody({ bodyContains, bodyNotContains, json }: HttpAssertion): boolean {
  return bodyContains != null || bodyNotContains != null || json != null;
}
