import { channelSchemas, type ChannelInput } from '@/lib/notify/input';
import { project, uniqueness, withKeys } from './entries';
import { comparableKey } from './keys';
import { isTable, type TableReader } from './table-reader';

const alertKeys = { project };
const alertTable = withKeys<ChannelInput, typeof alertKeys>(channelSchemas, alertKeys);

export function readChannels(reader: TableReader, alertTables: unknown[]) {
  const once = uniqueness(reader);
  const countsByKind = new Map<string, number>();
  return alertTables.flatMap((table, index) => {
    const channel = reader.read(alertTable, table, ['alert', index], { name: 'unnamed' });
    if (!channel) return [];
    const { project, ...input } = channel;
    if (isTable(table) && !Object.keys(table).some((key) => comparableKey(key) === 'name')) {
      const count = (countsByKind.get(`${project}\n${input.kind}`) ?? 0) + 1;
      countsByKind.set(`${project}\n${input.kind}`, count);
      input.name = count === 1 ? input.kind : `${input.kind}-${count}`;
    }
    once([project, input.name], ['alert', index, 'name'], 'is used by another channel');
    return [{ project, input }];
  });
}
