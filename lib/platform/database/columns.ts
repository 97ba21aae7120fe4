import { bigint, customType, text } from 'drizzle-orm/pg-core';
import type { Source } from '../fields';

/** Times are stored as the API speaks them: milliseconds since the epoch, from kogut's clock. */
export const instant = () => bigint({ mode: 'number' });

export const bytes = customType<{ data: Buffer }>({ dataType: () => 'bytea' });

export const transactionId = customType<{ data: string }>({ dataType: () => 'xid8' });

/** The columns of everything that can be configured. */
export const configurable = () => ({
  source: text().$type<Source>().notNull(),
  createdAt: instant().notNull(),
  /** Set when it left kogut.toml. Its history stays, and returns with it. */
  archivedAt: instant(),
});
