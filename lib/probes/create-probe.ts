import { createHttpProbe } from './http/probe';
import type { Probe, ProbeOptions } from './kind';
import type { KindFields, KindName } from './kinds';

const runners: { [Name in KindName]: (fields: KindFields<Name>, options: ProbeOptions) => Probe } = {
  http: createHttpProbe,
};

/** Prepares a check's parsed and unmasked fields for running. */
export function createProbe<Name extends KindName>(
  fields: KindFields<Name> & { kind: Name },
  options: ProbeOptions,
): Probe {
  return runners[fields.kind](fields, options);
}
