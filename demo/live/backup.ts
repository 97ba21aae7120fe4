import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { schedule } from 'node-cron';
import type { Sql } from 'postgres';
import { errorMessage } from '@/lib/platform/errors';
import { BACKUP_EVERY_SECONDS } from '../config';
import type { Plan } from '../plan';
import { send } from './send';

/** A cron job that saves the newest orders to a file, and reports to its heartbeat. */
export function startBackups({ kogutUrl, pingToken, folder }: Plan, sql: Sql) {
  const pingUrl = `${kogutUrl}/ping/${pingToken}`;
  async function backUp() {
    try {
      await fetch(`${pingUrl}/start`, { method: 'POST' });
      const orders = await sql`select * from orders order by placed_at desc limit 1000`;
      await writeFile(join(folder, 'orders.json'), JSON.stringify(orders));
      send('POST', pingUrl, `Saved ${orders.length} orders`);
    } catch (error) {
      send('POST', `${pingUrl}/fail`, errorMessage(error));
    }
  }
  const task = schedule(`*/${BACKUP_EVERY_SECONDS} * * * * *`, backUp);
  // A machine that slept skips runs, which is for the heartbeat to tell.
  task.on('execution:missed', () => {});
  void backUp();
  return {
    pause: async () => task.stop(),
    resume: async () => Promise.all([task.start(), backUp()]),
    stop: async () => task.destroy(),
  };
}

export type Backups = ReturnType<typeof startBackups>;
