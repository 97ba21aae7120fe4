import { spawnSync } from 'node:child_process';
import { chownSync, statSync } from 'node:fs';
import { isRoot } from '../data-directory';

/** Options that make a spawned process run as PostgreSQL's user, without kogut's secrets or locale. */
export interface Account {
  uid?: number;
  gid?: number;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

function lookUp(user: string) {
  const id = (flag: string) => parseInt(spawnSync('/usr/bin/id', [flag, user], { encoding: 'utf8' }).stdout);
  const uid = id('-u');
  return uid > 0 ? { uid, gid: id('-g') } : undefined;
}

/** PostgreSQL refuses root. It then runs as the owner of its files, or as a user without privileges. */
export function choosePostgresAccount(dataDirectory: string, cluster: string): Account {
  const env = { PATH: '/usr/bin:/bin', LC_ALL: 'C', NODE_ENV: 'production' } as const;
  if (!isRoot()) return { cwd: '/', env };

  const existing = statSync(cluster, { throwIfNoEntry: false });
  const user = existing?.uid ? existing : (lookUp('kogut') ?? lookUp('postgres') ?? lookUp('nobody'));
  if (!user) throw new Error('PostgreSQL cannot run as root; add a user named kogut for it');
  const account = { uid: user.uid, gid: user.gid, cwd: '/', env };
  if (spawnSync('/bin/sh', ['-c', 'cd "$0"', dataDirectory], account).status !== 0) {
    throw new Error(
      `under root PostgreSQL runs as uid ${user.uid}, which cannot enter ${dataDirectory}; ` +
        'choose a --data folder that it can, such as /var/lib/kogut',
    );
  }
  // A copy that root made of the data belongs to root.
  if (existing?.uid === 0) spawnSync('chown', ['-R', `${user.uid}:${user.gid}`, cluster]);
  return account;
}

export function handOver(path: string, { uid, gid }: Account): void {
  if (uid !== undefined && gid !== undefined) chownSync(path, uid, gid);
}
