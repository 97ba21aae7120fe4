import { z } from 'zod';
import { readChannels } from '@/lib/config/alert-tables';
import type { TableReader } from '@/lib/config/table-reader';
import type { ChannelInput } from '@/lib/notify/input';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import { duration } from '@/lib/platform/fields';
import { edgeToken } from '../fields';

const edgeTable = z.strictObject({
  token: edgeToken.optional(),
  afterMs: duration(SECOND, DAY).optional(),
  remindEveryMs: duration(SECOND, 7 * DAY).optional(),
  alert: z.array(z.unknown()).default([]),
});

export const EDGE_DEFAULTS = { afterMs: 2 * MINUTE, remindEveryMs: HOUR };

export interface EdgeSettings {
  token: string;
  /** The silence that raises the alarm. */
  afterMs: number;
  remindEveryMs: number;
  channels: ChannelInput[];
}

/** What the edge's file says, or its flags in the same shape. Absent keys stay absent. */
export function readEdgeTable(reader: TableReader, document: unknown) {
  const { alert, ...settings } = reader.read(edgeTable, document, []) ?? { alert: [] };
  return { ...settings, channels: readChannels(reader, alert).map(({ input }) => input) };
}
