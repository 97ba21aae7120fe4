import { channelSchemas, type ChannelInput } from '@/lib/notify/input';
import { namesOf, project, uniqueness, withKeys } from './entries';
import { writtenValue, type TableReader } from './table-reader';

const alertKeys = { project };
const alertTable = withKeys<ChannelInput, typeof alertKeys>(channelSchemas, alertKeys);

export const writtenAlert = withKeys(channelSchemas, {
  project,
  name: channelSchemas[0].shape.name.optional().describe('Its kind by default'),
});

export function readChannels(reader: TableReader, alertTables: unknown[]) {
  const once = uniqueness(reader);
  const countsByKind = new Map<string, number>();
  return alertTables.flatMap((table, index) => {
    const channel = reader.read(alertTable, table, ['alert', index], { name: 'unnamed' });
    if (channel && writtenValue(table, 'name') === undefined) {
      const key = `${channel.project}\n${channel.kind}`;
      const count = (countsByKind.get(key) ?? 0) + 1;
      countsByKind.set(key, count);
      channel.name = count === 1 ? channel.kind : `${channel.kind}-${count}`;
    }
    const names = channel ?? namesOf(table);
    once([names.project, names.name], ['alert', index, 'name'], 'is used by another channel');
    if (!channel) return [];
    const { project, ...input } = channel;
    return [{ project, input }];
  });
}
