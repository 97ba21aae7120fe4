import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { machineCollectors } from '@/agent/machine/collectors';
import { sampleFrame } from '@/lib/hosts/frames/fields';

/** A machine made of `files`, whose clock moves ten seconds with each reading. */
export function machineOf(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'kogut-machine-'));
  let at = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => at);
  vi.stubEnv('PATH', join(root, 'bin'));
  onTestFinished(() => {
    vi.useRealTimers();
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });

  function write(changes) {
    for (const [path, text] of Object.entries(changes)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), `${text}\n`, { mode: 0o755 });
    }
  }
  write(files);

  const machine = { root, sockets: [] };
  const collectors = machineCollectors(machine);
  async function read(source, changes = {}) {
    write(changes);
    at += 10_000;
    const collector = collectors.find(({ name }) => name === source);
    return sampleFrame.parse(await collector.collect(new AbortController().signal));
  }
  return { ...machine, sources: collectors.map(({ name }) => name), read, write };
}

/** The files of one folder. */
export function inside(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
}
