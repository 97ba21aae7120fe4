import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { folderForTest } from '../cli/support';

const stored = (value) => (value !== null && typeof value === 'object' ? JSON.stringify(value) : value);

/** A data folder whose tables have just the columns that their rows use. `later` is SQL left in the WAL. */
export function kumaFolder(tables, later?) {
  const [live, folder] = [join(folderForTest(), 'kuma.db'), folderForTest()];
  const database = new sqlite.Database(live);
  database.exec(
    'pragma locking_mode = exclusive; pragma synchronous = off; pragma journal_mode = wal; begin',
  );
  for (const [table, rows] of Object.entries(tables)) {
    const columns = [...new Set(rows.flatMap(Object.keys))];
    database.exec(`create table "${table}" (${columns.map((column) => `"${column}"`)})`);
    for (const row of rows) {
      const values = columns.map((column) => stored(row[column] ?? null));
      database.run(`insert into "${table}" values (${columns.map(() => '?')})`, values);
    }
  }
  database.exec(`commit; pragma wal_checkpoint(truncate); ${later ?? ''}`);
  for (const suffix of later ? ['', '-wal'] : [''])
    copyFileSync(live + suffix, join(folder, `kuma.db${suffix}`));
  database.close();
  return folder;
}

export function savedAs(content) {
  const path = join(folderForTest(), 'backup.json');
  writeFileSync(path, content);
  return path;
}

export const monitor = (id, name, fields = {}) => ({
  id,
  name,
  type: 'http',
  url: `http://127.0.0.1:9/${id}`,
  active: 1,
  interval: 60,
  maxredirects: 10,
  accepted_statuscodes_json: ['200-299'],
  ...fields,
});
export const group = (id, name, fields = {}) => monitor(id, name, { type: 'group', ...fields });
export const notification = (id, name, config, fields = {}) => ({ id, name, active: 1, config, ...fields });
export const hook = (id, name, webhookURL = 'http://127.0.0.1:9/hook') =>
  notification(id, name, { type: 'webhook', webhookURL });
export const links = (column, ...pairs) => pairs.map(([monitor_id, id]) => ({ monitor_id, [column]: id }));
