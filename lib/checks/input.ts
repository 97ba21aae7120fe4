import { z } from 'zod';
import { hostName } from '@/lib/hosts/fields';
import { DAY, SECOND } from '@/lib/platform/duration';
import { byKind, duration, line } from '@/lib/platform/fields';
import { dnsFields } from '@/lib/probes/dns/fields';
import { domainFields } from '@/lib/probes/domain/fields';
import { httpFields } from '@/lib/probes/http/fields';
import { pingFields } from '@/lib/probes/ping/fields';
import { postgresFields } from '@/lib/probes/postgres/fields';
import { tcpFields } from '@/lib/probes/tcp/fields';
import { tlsCheckFields } from '@/lib/probes/tls/fields';
import { serviceName } from '@/lib/services/contracts';
import { heartbeatFields } from './heartbeats/fields';

const naming = {
  name: line(200).meta({ title: 'Name' }),
  service: serviceName.meta({ title: 'Service' }),
};
const everyMs = duration(SECOND, DAY).nullish().meta({ title: 'Check every', placeholder: '30s' });
const retries = z.int().min(0).max(10).nullish().meta({ title: 'Retries', placeholder: '2' });
const paused = z.boolean().nullish().meta({ title: 'Paused' });

const from = hostName.nullish().meta({ title: 'Run from', placeholder: 'kogut itself' });

const commonFields = { ...naming, everyMs, from, retries, paused };

export const heartbeatSchema = heartbeatFields.extend({ ...naming, paused });

/** One schema per kind; the form draws its fields from these. A kind with `fixedEveryMs` leaves out `everyMs`. */
export const checkSchemas = [
  httpFields.extend(commonFields),
  tcpFields.extend(commonFields),
  dnsFields.extend(commonFields),
  pingFields.extend(commonFields),
  domainFields.extend({ ...naming, retries, paused }),
  tlsCheckFields.extend(commonFields),
  postgresFields.extend(commonFields),
  heartbeatSchema,
] as const;

const anyKind = byKind(checkSchemas);

const blankAssertions = z.array(z.object({ degraded: z.boolean().nullish() }).catchall(z.null()));
const assertsNothing = (expect: unknown) => blankAssertions.safeParse(expect).success;

export const checkInput = z.preprocess((body: z.input<typeof anyKind>, context): unknown => {
  const refuse = (field: string, message: string) =>
    context.addIssue({ code: 'custom', path: [field], message });
  const { kind: typed, from, expect } = Object(body) as Record<string, unknown>;
  const kind = typeof typed === 'string' ? typed.trim().toLowerCase() : null;
  if (kind === 'command') refuse('kind', "a command check can be defined only in an agent's own file");
  if (from != null && (kind === 'domain' || kind === 'heartbeat'))
    refuse('from', `a ${kind} check does not run from a host`);
  // Clients send `expect` with every kind, also with a heartbeat, which has nothing to assert.
  return kind === 'heartbeat' && assertsNothing(expect) ? { ...body, expect: null } : body;
}, anyKind);
export type CheckInput = z.output<typeof checkInput>;
export type HeartbeatInput = Extract<CheckInput, { kind: 'heartbeat' }>;
/** All that kogut knows of a check in an agent's file. */
interface CommandInput {
  kind: 'command';
  name: string;
  service: string;
  everyMs: number;
  from: string;
  retries?: never;
  paused?: never;
}
export type StoredInput = CheckInput | CommandInput;
/** A check that a probe runs, on a worker or on a host. */
export type ProbedInput = Exclude<CheckInput, HeartbeatInput>;
