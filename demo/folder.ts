import { spawn } from 'node:child_process';
import { chmodSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isRoot } from '@/cli/data-directory';
import { ending } from '@/cli/supervise';
import type { Running } from '@/lib/platform/running';

// Standard input closes when the supervisor ends, however it ends. PostgreSQL then gets up to 10 s to stop.
const SWEEP = `read _; tries=0
while [ $tries -lt 50 ] && { [ -e "$1/postgres/postmaster.pid" ] || ! rm -rf "$1"; }; do
  sleep 0.2; tries=$((tries + 1))
done; rm -rf "$1"`;

/** A folder that is removed even if this process is killed. */
export function createThrowawayFolder(): Running & { path: string } {
  const path = mkdtempSync(join(tmpdir(), 'kogut-demo-'));
  // Under root PostgreSQL runs as another user, who must pass through.
  if (isRoot()) chmodSync(path, 0o711);
  const sweeper = spawn('/bin/sh', ['-c', SWEEP, 'kogut-demo-sweeper', path], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  const swept = ending(sweeper);
  return {
    path,
    async stop() {
      sweeper.stdin.end();
      await swept;
    },
  };
}
