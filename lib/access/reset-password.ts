import { invalid, Problem } from '@/lib/platform/http/problem';
import { newToken } from '@/lib/platform/secrets';
import { newPassword } from './contracts';
import { assertPasswordsOn } from './methods/settings';
import { setPassword } from './people/set-password';
import { findUser } from './users';

/** Sets a person's password, a random one unless given, and signs them out everywhere. Returns it. */
export async function resetPassword(email: string, password = newToken('')): Promise<string> {
  await assertPasswordsOn();
  const fault = newPassword.safeParse(password).error?.issues[0];
  if (fault) throw invalid('password', fault.message);
  const user = await findUser(email.trim().toLowerCase());
  if (!user) throw new Problem(404, `no account has the email ${email.trim()}`);
  await setPassword(user, password);
  return password;
}
