import { pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant } from '@/lib/platform/database/columns';

/** What `select_project` chose. */
export const mcpSelections = pgTable(
  'mcp_selections',
  {
    /** A token's hash, or the id of an OAuth grant, whose tokens rotate. */
    credential: text().notNull(),
    /** Empty for a client that has no session. */
    session: text().notNull(),
    /** With no foreign key: were the row to go with its project, calls would silently move to another. */
    chosenId: text().notNull(),
    usedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.credential, table.session] })],
);
