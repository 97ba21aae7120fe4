import { hash, verify } from '@node-rs/argon2';
import { Problem } from '@/lib/platform/http/problem';
import { processWide } from '@/lib/platform/process-wide';

const MOST_AT_ONCE = 2;
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

const hashing = processWide('password-hashing', () => ({ running: 0 }));

async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  if (hashing.running >= MOST_AT_ONCE) throw new Problem(503, 'too many passwords are being checked at once');
  hashing.running++;
  try {
    return await work();
  } finally {
    hashing.running--;
  }
}

// Keyboards differ in whether they send an accented letter as one character or two.
const asTypedAnywhere = (password: string) => password.normalize('NFKC');

export function hashPassword(password: string): Promise<string> {
  return inTurn(() => hash(asTypedAnywhere(password), COST));
}

/** Without a stored hash it does the same work, so that the time taken does not tell who has an account. */
export async function passwordMatches(password: string, storedHash: string | null): Promise<boolean> {
  if (storedHash) return inTurn(() => verify(storedHash, asTypedAnywhere(password)));
  await hashPassword(password);
  return false;
}
