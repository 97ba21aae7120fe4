import { db } from '@/lib/platform/database/client';
import { processWide } from '@/lib/platform/process-wide';
import { hashToken } from '@/lib/platform/secrets';
import { PING_TOKEN } from './fields';

export interface Pinged {
  id: string;
  isPaused: boolean;
}

interface Round {
  hashes: string[];
  found: Promise<Map<string, Pinged>>;
}

const rounds = processWide('ping-tokens', (): { open?: Round; last?: Promise<unknown> } => ({}));

async function lookUp(hashes: string[]): Promise<Map<string, Pinged>> {
  // The limits leave the planner one way, by key. Without fresh statistics it would scan the checks for each token.
  // Where the file holds a token that was made for another check, the file wins.
  const rows = await db().$client<(Pinged & { hash: string })[]>`
    select hash, id, status = 'paused' as "isPaused"
    from unnest(${hashes}::text[]) as asked (hash),
      lateral (select check_id from ping_tokens where ping_tokens.hash = asked.hash order by source limit 1) token,
      lateral (select id, kind, status, archived_at from checks where id = check_id limit 1) owner
    where kind = 'heartbeat' and archived_at is null`;
  return new Map(rows.map((row) => [row.hash, row]));
}

function openRound(): Round {
  const hashes: string[] = [];
  const found = Promise.resolve(rounds.last)
    .then(() => new Promise(setImmediate))
    .then(() => {
      rounds.open = undefined;
      return lookUp(hashes);
    });
  rounds.last = found.then(
    () => {},
    () => {},
  );
  return { hashes, found };
}

/** Requests share one query, and nothing is cached, so a replaced token stops working everywhere at once. */
export async function findByToken(token: string): Promise<Pinged | undefined> {
  if (!PING_TOKEN.test(token)) return undefined;
  const hash = hashToken(token);
  const round = (rounds.open ??= openRound());
  round.hashes.push(hash);
  return (await round.found).get(hash);
}
