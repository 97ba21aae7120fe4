import { pgTable, text } from 'drizzle-orm/pg-core';
import { configurable } from '@/lib/platform/database/columns';

export const projects = pgTable('projects', {
  id: text().primaryKey(),
  name: text().notNull().unique(),
  ...configurable(),
});

/** The column by which a row belongs to a project. */
export const projectColumn = () =>
  text()
    .notNull()
    .references(() => projects.id, { onDelete: 'cascade' });
