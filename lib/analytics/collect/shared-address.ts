import { and, desc, eq, gt } from 'drizzle-orm';
import ipaddr from 'ipaddr.js';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { proxyTrust, type Client } from '@/lib/platform/http/client-address';
import { processWide } from '@/lib/platform/process-wide';
import { into, type Part, type Sink } from '@/lib/platform/storage/sink';
import { liveIn } from '../sites/find';
import { sites } from '../sites/schema';
import type { SharedAddress } from '../traffic/contracts';
import { Allowance } from './allowance';
import { saltedNumber, type Salt } from './salts';
import { viewOrigins } from './schema';

const RECENT_VIEWS = 100;
const FEWEST_VIEWS = 20;
const NEARLY_ALL_PERCENT = 90;
/** More than one person has browsers. */
const FEWEST_SENDERS = 5;
const MARKS = 2 ** 12;
const PRIVATE_RANGES = ['private', 'uniqueLocal', 'linkLocal', 'carrierGradeNat'];

type Origin = Omit<typeof viewOrigins.$inferSelect, 'id'>;

const origins: Sink<Origin> = {
  name: 'view_origins',
  sizeOf: () => 100,
  insert: (sql, rows) => sql`
    insert into view_origins (site_id, ends_at, address_mark, sender_mark, forwarded, proxy)
    select * from jsonb_to_recordset(${JSON.stringify(rows)}::jsonb)
      as origin ("siteId" int, "endsAt" bigint, "addressMark" int, "senderMark" int, forwarded boolean, proxy text)`,
};

// Every view of a quiet site, and a sample of a busy one's.
const sampling = processWide(
  'origin-sampling',
  () => new Allowance<number>({ burst: RECENT_VIEWS, everyMs: 200, mostKeys: 10_000 }),
);

interface View {
  siteId: number;
  ts: number;
  salt: Salt;
  client: Client;
  userAgent: string;
}

export function originParts({ siteId, ts, salt, client: { address, claim }, userAgent }: View): Part[] {
  if (!sampling.spend(siteId, ts)) return [];
  const isPrivateProxy = claim && address && PRIVATE_RANGES.includes(ipaddr.parse(address).range());
  const origin = {
    siteId,
    endsAt: salt.endsAt,
    addressMark: saltedNumber(salt, `address ${address}`) % MARKS,
    senderMark: saltedNumber(salt, `sender ${claim} ${userAgent}`) % MARKS,
    forwarded: claim !== null,
    proxy: isPrivateProxy ? address : null,
  };
  return [into(origins, [origin])];
}

/** Null unless nearly all of a site's latest views came from one address, and from several people. */
export async function readSharedAddress(siteId: number): Promise<SharedAddress | null> {
  const recent = await db()
    .select()
    .from(viewOrigins)
    .where(and(eq(viewOrigins.siteId, siteId), gt(viewOrigins.endsAt, now())))
    .orderBy(desc(viewOrigins.id))
    .limit(RECENT_VIEWS);
  if (recent.length < FEWEST_VIEWS) return null;
  // A mark that most views have is also their median.
  const commonest = recent.map((view) => view.addressMark).sort((a, b) => a - b)[recent.length >> 1];
  const shared = recent.filter((view) => view.addressMark === commonest);
  const sharePercent = Math.floor((100 * shared.length) / recent.length);
  const senders = new Set(shared.map((view) => view.senderMark));
  if (sharePercent < NEARLY_ALL_PERCENT || senders.size < FEWEST_SENDERS) return null;
  const forwarding = shared.filter((view) => view.forwarded);
  const forwarded = forwarding.length > shared.length / 2;
  const proxy = forwarded ? forwarding[0]!.proxy : null;
  const isTrusted = await proxyTrust();
  return proxy && isTrusted(proxy) ? null : { sharePercent, forwarded, proxy };
}

/** The private proxy that hides the visitors of one of these projects' sites. */
export async function readUntrustedProxy(projectIds: string[]) {
  const suspects = await db()
    .selectDistinct({ id: sites.id })
    .from(sites)
    .innerJoin(viewOrigins, eq(viewOrigins.siteId, sites.id))
    .where(and(liveIn(projectIds), eq(viewOrigins.forwarded, true)))
    .orderBy(sites.id);
  for (const { id } of suspects) {
    const shared = await readSharedAddress(id);
    if (shared?.proxy) return { address: shared.proxy, sharePercent: shared.sharePercent };
  }
  return null;
}

export async function pruneOrigins(): Promise<void> {
  await db().$client`
    delete from view_origins using (
      select site_id, id, row_number() over (partition by site_id order by id desc) as place from view_origins
    ) ranked
    where (ranked.site_id, ranked.id) = (view_origins.site_id, view_origins.id)
      and (place > ${RECENT_VIEWS} or ends_at <= ${now()})`;
}
