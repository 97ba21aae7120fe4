import { and, eq } from 'drizzle-orm';
import { changes } from '@/lib/changes/schema';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { invalidate } from '@/lib/platform/live/invalidate';
import { log } from '@/lib/platform/log';
import { compareAll } from './compare';
import { decide, type Judgement } from './decide';
import { excuseByDependencies } from './dependencies';
import { observeInternals, observeService } from './observe';
import { LOOKBACK_MS, watchOf, type OtherDeploy } from './watch';

const LOOK_EVERY_MS = 15 * SECOND;
/** A deploy whose worker died, or failed at it, is taken up again after this long. */
const CLAIM_MS = MINUTE;
/** Late telemetry may still settle an unknown verdict for this long after the watch. */
const LATE_MS = 15 * MINUTE;
const MOST_IN_A_ROUND = 50;

interface Claimed {
  id: string;
  serial: number;
  projectId: string;
  serviceId: string;
  name: string;
  hosts: string[];
  ts: number;
  watchMs: number;
  verdict: Judgement['verdict'];
  judgeAt: number;
}

/** The oldest first, since a verdict decides what the next deploy is compared with. */
async function claimDue(): Promise<Claimed | undefined> {
  const [claimed] = await db().$client<Claimed[]>`
    update changes set judge_at = ${now() + CLAIM_MS} from services
    where services.id = service_id and changes.id = (
      select id from changes where judge_at <= ${now()} order by ts, serial limit 1 for update skip locked
    )
    returning changes.id, serial, changes.project_id as "projectId", service_id as "serviceId", name, hosts, ts,
      watch_ms as "watchMs", verdict, judge_at as "judgeAt"`;
  return claimed;
}

async function neighboursOf({ serviceId, ts, serial }: Claimed) {
  const sql = db().$client;
  const deploys = sql`select ts, title, verdict from changes where service_id = ${serviceId} and version is not null`;
  const own = sql`(${ts}::bigint, ${serial}::bigint)`;
  const [earlier, [next = null]] = await Promise.all([
    sql<OtherDeploy[]>`${deploys} and ts > ${ts - LOOKBACK_MS} and (ts, serial) < ${own} order by ts, serial`,
    sql<OtherDeploy[]>`${deploys} and (ts, serial) > ${own} order by ts, serial limit 1`,
  ]);
  return { earlier, next };
}

async function judge(deploy: Claimed): Promise<Judgement> {
  const { projectId, serviceId: id, name, hosts } = deploy;
  const subject = { projectId, id, name, hosts };
  const watch = watchOf(deploy, await neighboursOf(deploy), now());
  if (watch.after.length === 0) return decide(watch, []);
  const [service, internals] = await Promise.all([
    observeService(subject, watch),
    observeInternals(subject, watch),
  ]);
  const findings = compareAll(watch, subject, { ...service, ...internals });
  return decide(watch, await excuseByDependencies(subject, watch, findings));
}

function nextLook({ ts, watchMs }: Claimed, { verdict }: Judgement): number | null {
  if (verdict === 'pending') return now() + LOOK_EVERY_MS;
  return verdict === 'unknown' && now() < ts + watchMs + LATE_MS ? now() + MINUTE : null;
}

function store(deploy: Claimed, judgement: Judgement): Promise<void> {
  return transaction(async (tx) => {
    await tx
      .update(changes)
      .set({ ...judgement, judgeAt: nextLook(deploy, judgement) })
      .where(and(eq(changes.id, deploy.id), eq(changes.judgeAt, deploy.judgeAt)));
    if (judgement.verdict !== deploy.verdict) await invalidate(tx, deploy.projectId, ['changes']);
  });
}

export async function judgeDueDeploys(): Promise<void> {
  for (let judged = 0; judged < MOST_IN_A_ROUND; judged++) {
    const deploy = await claimDue();
    if (!deploy) return;
    try {
      await store(deploy, await judge(deploy));
    } catch (err) {
      log.error({ err, deploy: deploy.id }, 'a deploy could not be judged, and will be tried again');
    }
  }
}
