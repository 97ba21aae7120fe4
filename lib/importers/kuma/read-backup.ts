import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { tablesOf, type Tables } from './row';

const backupFile = z.object({
  monitorList: z.array(
    z.looseObject({
      notificationIDList: z.record(z.string(), z.unknown()).catch({}),
      tags: z.array(z.unknown()).catch([]),
    }),
  ),
  notificationList: z.array(z.unknown()).default([]),
});

function parseJson(path: string): unknown {
  const bytes = readFileSync(path);
  const refusal = `${path} is neither a kuma.db nor a JSON backup`;
  let text = '';
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message may quote a secret.
    const position = /position (\d+)/.exec(String(error))?.[1];
    const where = position ? ` on line ${text.slice(0, Number(position)).split('\n').length}` : '';
    const fault = error instanceof SyntaxError ? `the JSON is broken${where}` : 'it is not UTF-8 text';
    throw new Error(`${refusal}: ${bytes.length ? fault : 'it is empty'}`, { cause: error });
  }
}

/** The JSON backup of version 1, in the shape of the database. */
export function readBackup(path: string): Tables {
  const backup = backupFile.safeParse(parseJson(path)).data;
  if (!backup) throw new Error(`${path} is not a backup of Uptime Kuma: it has no monitorList of monitors`);
  const monitor = backup.monitorList.map((each, at) => ({ id: `#${at}`, ...each }));
  const records: Partial<Record<keyof Tables, unknown[]>> = {
    monitor,
    notification: backup.notificationList,
    monitor_tag: monitor.flatMap(({ tags }) => tags),
    monitor_notification: monitor.flatMap(({ id, notificationIDList }) =>
      Object.entries(notificationIDList).flatMap(([key, isLinked]) =>
        isLinked ? { monitor_id: id, notification_id: key } : [],
      ),
    ),
  };
  return tablesOf((table) => records[table] ?? []);
}
