import { createDnsProbe } from './dns/probe';
import { createDomainProbe } from './domain/probe';
import { createHttpProbe } from './http/probe';
import type { Probe, ProbeOptions } from './kind';
import type { KindFields, KindName } from './kinds';
import { createPingProbe } from './ping/probe';
import { createPostgresProbe } from './postgres/probe';
import { createTcpProbe } from './tcp/probe';
import { createTlsProbe } from './tls/probe';

const runners: { [Name in KindName]: (fields: KindFields<Name>, options: ProbeOptions) => Probe } = {
  http: createHttpProbe,
  tcp: createTcpProbe,
  dns: createDnsProbe,
  ping: createPingProbe,
  domain: createDomainProbe,
  tls: createTlsProbe,
  postgres: createPostgresProbe,
};

/** Prepares a check's parsed and unmasked fields for running. */
export function createProbe<Name extends KindName>(
  fields: KindFields<Name> & { kind: Name },
  options: ProbeOptions,
): Probe {
  return runners[fields.kind](fields, options);
}
