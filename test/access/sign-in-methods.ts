import { syncFileSignIn } from '@/lib/access/methods/settings';
import { parseConfig } from '@/lib/config/parse';
import { db } from '@/lib/platform/database/client';

/** Puts in force how this kogut.toml says that people sign in. */
export async function signInBy(toml) {
  const { config, faults } = parseConfig(toml, {});
  if (faults) throw new Error(JSON.stringify(faults));
  await syncFileSignIn(db(), config.auth.signIn);
}
