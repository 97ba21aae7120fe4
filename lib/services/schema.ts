import { boolean, index, integer, jsonb, pgTable, primaryKey, text, unique } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { configurable, instant } from '@/lib/platform/database/columns';
import type { Source } from '@/lib/platform/fields';
import type { Slo } from './contracts';
import type { Category } from './fields';

export const services = pgTable(
  'services',
  {
    id: text().primaryKey(),
    projectId: projectColumn(),
    namespace: text().notNull().default('default'),
    name: text().notNull(),
    public: boolean().notNull().default(false),
    publicName: text(),
    group: text(),
    hosts: text().array().notNull().default([]),
    repo: text(),
    deployWatchMs: integer(),
    slo: jsonb().$type<Slo>(),
    /** Null for production. */
    environment: text(),
    /** Such as `Deployment`. */
    workloadKind: text(),
    category: text().$type<Category>().notNull().default('application'),
    types: text().array().notNull().default([]),
    /** When telemetry last came from it or told of a call to it, to within five minutes. */
    lastSeenAt: instant(),
    ...configurable(),
  },
  (table) => [unique().on(table.projectId, table.name), index().using('gin', table.hosts)],
);

const serviceColumn = () =>
  text()
    .notNull()
    .references(() => services.id, { onDelete: 'cascade' });

/** `serviceId` depends on `dependencyId`. */
export const serviceEdges = pgTable(
  'service_edges',
  {
    projectId: projectColumn(),
    serviceId: serviceColumn(),
    dependencyId: serviceColumn(),
    source: text().$type<Source>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.serviceId, table.dependencyId, table.source] }),
    index().on(table.dependencyId),
  ],
);

/** Who telemetry says it is from. What it does not say is the empty text. */
export const serviceIdentities = pgTable(
  'service_identities',
  {
    projectId: projectColumn(),
    name: text().notNull(),
    namespace: text().notNull(),
    clusterNamespace: text().notNull(),
    /** As it was sent, so production may have several spellings. */
    environment: text().notNull(),
    serviceId: serviceColumn(),
  },
  ({ projectId, name, namespace, clusterNamespace, environment, serviceId }) => [
    primaryKey({
      name: 'service_identities_pk',
      columns: [projectId, name, namespace, clusterNamespace, environment],
    }),
    index().on(serviceId),
  ],
);

export const serviceInstances = pgTable(
  'service_instances',
  {
    serviceId: serviceColumn(),
    name: text().notNull(),
    /** As the process calls it, which need not be a host that kogut watches. */
    host: text(),
    version: text(),
    lastSeenAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.serviceId, table.name] })],
);

/**
 * Where a service's calls were seen to lead. Apart from `service_edges`, since calling a service does
 * not mean failing with it.
 */
export const serviceCalls = pgTable(
  'service_calls',
  {
    projectId: projectColumn(),
    serviceId: serviceColumn(),
    dependencyId: serviceColumn(),
    /** A digest of whom the client span named. Empty when no client span stands for the call. */
    peer: text().notNull(),
    /** The callee's, when no address tells such calls apart. */
    endpoint: text().notNull(),
    /** How many of the calls that were looked at the callee's spans answered. 0 when only its name led here. */
    answers: integer().notNull(),
    lastSeenAt: instant().notNull(),
  },
  ({ projectId, serviceId, dependencyId, peer, endpoint }) => [
    primaryKey({ name: 'service_calls_pk', columns: [serviceId, peer, dependencyId, endpoint] }),
    index().on(dependencyId),
    index().on(projectId),
  ],
);
