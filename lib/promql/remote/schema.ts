import { boolean, pgTable, text } from 'drizzle-orm/pg-core';
import { projectColumn } from '@/lib/access/schema';
import { instant } from '@/lib/platform/database/columns';
import type { Source } from '@/lib/platform/fields';

export const metricsSources = pgTable('metrics_sources', {
  projectId: projectColumn().primaryKey(),
  url: text().notNull(),
  allowPrivate: boolean().notNull(),
  /** Credentials and headers, sealed. Null once archived. */
  secrets: text(),
  source: text().$type<Source>().notNull(),
  archivedAt: instant(),
});
