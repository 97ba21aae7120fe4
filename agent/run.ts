import { randomUUID } from 'node:crypto';
import { runUntilStopped } from '@/cli/lifetime';
import { VERSION } from '@/lib/platform/version';
import { FRAMES_PATH } from './delivery/send';
import { createLink, describeFailure } from './link';
import { say } from './log';
import { readSettings, type Settings } from './settings';
import { startAgent } from './start';

async function testToken(settings: Settings): Promise<void> {
  const link = createLink(settings);
  try {
    await link.call(FRAMES_PATH, { body: JSON.stringify({ id: randomUUID(), frames: [] }) });
    say(`${settings.url} accepted the token.`);
  } catch (error) {
    say(describeFailure(error));
    process.exitCode = 1;
  }
  link.close();
}

export async function runAgent({ config, test }: { config?: string; test?: boolean }): Promise<void> {
  const settings = readSettings(config, process.env);
  // The programs that it starts have no use for it.
  delete process.env.KOGUT_TOKEN;
  if (test) return testToken(settings);
  say(`kogut agent ${VERSION} reports to ${settings.url}`);
  await runUntilStopped(() => Promise.resolve(startAgent(settings)));
}
