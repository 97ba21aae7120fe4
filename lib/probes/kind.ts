import type { z } from 'zod';
import type { TargetLimit } from './dial/guard';
import type { PostgresStatistics } from './postgres/statistics';

/** A certificate's or a registration's life, in milliseconds since the epoch. */
export interface Expiry {
  kind: 'certificate' | 'domain';
  /** The host whose certificate it is; after a redirect, not the target's. */
  subject: string;
  issued: number | null;
  expires: number;
}

export const PHASES = ['dns', 'connect', 'tls', 'wait', 'transfer'] as const;
export type Phase = (typeof PHASES)[number];

/** The outcome of one try. */
export interface ProbeResult {
  /** `unknown` when kogut could not find out, which says nothing about the target. */
  status: 'up' | 'degraded' | 'down' | 'unknown';
  latencyMs: number | null;
  /** One line for people, with what was expected and what was seen. Never a secret. */
  detail: string;
  /** Where a try that is not up went wrong. Absent when the address guard refused it. */
  failedAt?: Phase | 'assertion';
  /** The first IP address that was dialed, whether or not it answered. */
  address?: string;
  /** Milliseconds spent in each phase that was reached, summed over redirects. */
  timings?: Partial<Record<Phase, number>>;
  /** The one that most needs attention, when any was seen. */
  expiry?: Expiry;
  /** The number that a command printed. */
  value?: number;
  statistics?: PostgresStatistics;
}

/** Tries once. Made once per check so that a run repeats no parsing. It never rejects. */
export type Probe = () => Promise<ProbeResult>;

export interface ProbeOptions {
  /** For a check that sets no timeout of its own. */
  defaultTimeoutMs: number;
  /** Set on an agent, whose machine kogut must not be able to misuse. */
  limit?: TargetLimit;
  /** Set for a check on its schedule, whose statistics are kept. */
  gathers?: boolean;
}

/** How much of a check a reader may see: writers all but credentials, viewers nothing that may be one. */
export type Audience = 'writer' | 'viewer';

/** What the API, the file and the form know of a check kind. Importable by the browser. */
export interface CheckKind<Schema extends z.ZodObject> {
  label: string;
  /** Set for a kind that runs on its own schedule, and so takes no `everyMs`. */
  fixedEveryMs?: number;
  /** The kind's own fields, with `kind` as a literal. Parsing normalises them. */
  schema: Schema;
  /** Whether text typed into the one-field form looks like a target of this kind. */
  recognizes(typed: string): boolean;
  /** Names for a check of such text, free of secrets. */
  suggestNames(typed: string): { name: string; service: string } | null;
  /** The host and port or the domain: what an observed expiry belongs to. */
  endpoint(fields: z.output<Schema>): { host: string; port: number | null };
  /** A copy with secrets replaced by `MASK`. A kind that holds no secret has neither this nor `unmask`. */
  mask?(fields: z.output<Schema>, audience: Audience): z.output<Schema>;
  /** Puts stored secrets back where `MASK` was sent, or drops them when the destination changed. */
  unmask?(fields: z.output<Schema>, stored: z.output<Schema> | null): z.output<Schema>;
}

export const MASK = '********';
