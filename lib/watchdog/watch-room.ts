import { statfs } from 'node:fs/promises';
import { DEFAULT_PROJECT_ID } from '@/lib/access/contracts';
import { applyAlerts, type AlertChange } from '@/lib/incidents/alerts';
import type { Severity } from '@/lib/incidents/contracts';
import { channels } from '@/lib/notify/schema';
import { inUse } from '@/lib/notify/stored';
import { now } from '@/lib/platform/clock';
import { db, lock, transaction } from '@/lib/platform/database/client';
import { runningWorkerIds } from '@/lib/platform/workers/presence';
import { bytesOf, databaseSetting } from './size-limit';

interface Room {
  size: number;
  free: number;
  title: string;
  advice: string;
}

const GIB = 2 ** 30;
/** What must stay free. On a large disk a share alone would alert with months to spare. */
const RESERVES: { severity: Severity; share: number; most: number }[] = [
  { severity: 'critical', share: 0.1, most: 2 * GIB },
  { severity: 'warning', share: 0.2, most: 5 * GIB },
];
/** An alert ends only well clear of its limit, since PostgreSQL's use swings. */
const CLEARANCE = 1.25;

const inWords = (bytes: number) =>
  bytes < GIB ? `${Math.round(bytes / 2 ** 20)} MiB` : `${(bytes / GIB).toFixed(1)} GiB`;

function alertOf(room: Room | null, standing: Severity[]): AlertChange['alert'] {
  if (!room) return null;
  const { size, free, title, advice } = room;
  const broken = RESERVES.find(({ severity, share, most }) => {
    const stands = standing.includes(severity) || standing.includes('critical');
    return free < Math.min(size * share, most) * (stands ? CLEARANCE : 1);
  });
  if (!broken) return null;
  const detail = `${inWords(free)} of ${inWords(size)} is left. ${advice}, or shorten [retention] in kogut.toml.`;
  return { severity: broken.severity, title, detail, serviceId: null, checkId: null };
}

async function roomOnDisk(folder: string): Promise<Room> {
  const { bsize, blocks, bavail } = await statfs(folder);
  const title = "The disk of kogut's database is nearly full";
  return { size: blocks * bsize, free: bavail * bsize, title, advice: 'Free or add space' };
}

async function roomUnderLimit(limit: string): Promise<Room> {
  const [{ used }] = await db().$client<[{ used: number }]>`
    select pg_database_size(current_database()) as used`;
  const size = bytesOf(limit);
  const title = "kogut's database is near its size limit";
  return { size, free: Math.max(0, size - used), title, advice: 'Add space and raise size_limit' };
}

/** Every project with a channel hears of it, since all of them stop with the database. */
async function judge(key: string, room: Room | null): Promise<void> {
  const standing = await db().$client<{ projectId: string; severity: Severity }[]>`
    select project_id as "projectId", severity from alerts where key = ${key} and cleared_at is null
    union all select project_id, severity from alert_lulls where key = ${key}`;
  const alert = alertOf(
    room,
    standing.map(({ severity }) => severity),
  );
  if (!alert && standing.length === 0) return;
  await transaction(async (tx) => {
    await lock(tx, key);
    const listening = await tx.selectDistinct({ projectId: channels.projectId }).from(channels).where(inUse);
    const told = new Set([DEFAULT_PROJECT_ID, ...[...listening, ...standing].map((row) => row.projectId)]);
    await applyAlerts(
      tx,
      [...told].map((projectId) => ({ projectId, key, at: now(), alert })),
    );
  });
}

/** Alerts on the room that kogut's own database has left, while there is enough to store the alert. */
export async function watchRoom(): Promise<void> {
  // `kogut start` names the folder of its private database. Another worker cannot speak for that disk.
  const folder = process.env.KOGUT_DATABASE_FOLDER;
  if (folder) await judge('own-disk', await roomOnDisk(folder));
  else if ((await runningWorkerIds()).length === 1) await judge('own-disk', null);
  const { sizeLimit } = await databaseSetting.read();
  await judge('own-size', sizeLimit ? await roomUnderLimit(sizeLimit) : null);
}
