import type { z } from 'zod';
import { dnsKind } from './dns/kind';
import { domainKind } from './domain/kind';
import { httpKind } from './http/kind';
import type { Audience, CheckKind } from './kind';
import { pingKind } from './ping/kind';
import { postgresKind } from './postgres/kind';
import { tcpKind } from './tcp/kind';
import { tlsKind } from './tls/kind';

const registry = {
  postgres: postgresKind,
  tls: tlsKind,
  tcp: tcpKind,
  dns: dnsKind,
  ping: pingKind,
  http: httpKind,
  domain: domainKind,
};

export type KindName = keyof typeof registry;
type Schemas = { [Name in KindName]: (typeof registry)[Name]['schema'] };

/** The fields of one kind, or of any. */
export type KindFields<Name extends KindName = KindName> = z.output<Schemas[Name]>;

/** In the order in which they are offered what was typed into the one-field form. */
export const checkKinds: { [Name in KindName]: CheckKind<Schemas[Name]> } = registry;

function kindOf(fields: KindFields): CheckKind<Schemas[KindName]> {
  return checkKinds[fields.kind];
}

/** A copy with `MASK` in place of what the audience may not see. */
export function maskSecrets<Fields extends KindFields>(fields: Fields, audience: Audience): Fields {
  return { ...fields, ...kindOf(fields).mask?.(fields, audience) };
}

/** A copy without `MASK`: stored secrets return if the destination is the same, and are dropped if not. */
export function unmaskSecrets<Fields extends KindFields>(fields: Fields, stored: KindFields | null): Fields {
  return { ...fields, ...kindOf(fields).unmask?.(fields, stored?.kind === fields.kind ? stored : null) };
}

export function endpointOf(fields: KindFields): { host: string; port: number | null } {
  return kindOf(fields).endpoint(fields);
}

export function guessKind(typed: string): KindName | null {
  return (Object.keys(checkKinds) as KindName[]).find((name) => checkKinds[name].recognizes(typed)) ?? null;
}

/** A name and a service for a target typed into the one-field form. Neither holds a secret. */
export function suggestNames(
  typed: string,
  kind = guessKind(typed),
): { name: string; service: string } | null {
  const names = kind && checkKinds[kind].suggestNames(typed);
  return names && { name: names.name.slice(0, 200), service: names.service.slice(0, 100) };
}
