import type { ChildProcess } from 'node:child_process';
import PQueue from 'p-queue';
import { supervise } from '@/cli/supervise';
import type { Running } from '@/lib/platform/running';
import { launch } from '../launch';
import { FIRST_PATCH, SERVICES, versionOf, type Plan, type ServiceName, type Tokens } from '../plan';
import type { Defect, Launch } from '../shop/launch';

interface Member {
  patch: number;
  defects: Set<Defect>;
  child?: ChildProcess;
  running?: Running;
}

/** The shop's processes. Changes go through `inTurn`, so that no two of them overlap. */
export function createFleet(plan: Plan, tokens: Tokens) {
  const members = Object.fromEntries(
    SERVICES.map((name) => [name, { patch: FIRST_PATCH, defects: new Set() }]),
  ) as Record<ServiceName, Member>;
  const turns = new PQueue({ concurrency: 1 });

  async function start(service: ServiceName) {
    const member = members[service];
    member.running ??= await supervise(service, () => {
      const version = versionOf(member.patch);
      const input: Launch = { plan, service, version, token: tokens.telemetry, defects: [...member.defects] };
      const launched = launch('demo-service.js', input);
      member.child = launched.child;
      return launched;
    });
  }

  async function halt(service: ServiceName) {
    await members[service].running?.stop();
    members[service].running = undefined;
  }

  const restart = (service: ServiceName) => halt(service).then(() => start(service));

  return {
    inTurn: (change: () => Promise<void>) => turns.add(change),
    start,
    halt,
    restart,
    setDefect(service: ServiceName, defect: Defect, isOn: boolean) {
      const { defects, child } = members[service];
      defects[isOn ? 'add' : 'delete'](defect);
      if (child?.connected) child.send([...defects]);
    },
    /** Marks the next version as CI would, and restarts the service on it. */
    async deploy(service: ServiceName) {
      const answer = await fetch(`${plan.kogutUrl}/api/deploys`, {
        method: 'POST',
        headers: { authorization: `Bearer ${tokens.deploy}`, 'content-type': 'application/json' },
        body: JSON.stringify({ service, version: versionOf(++members[service].patch), by: 'the demo' }),
      });
      if (!answer.ok) throw new Error(`kogut refused the deploy: ${await answer.text()}`);
      await restart(service);
    },
    async stop() {
      await turns.add(() => Promise.all(SERVICES.map(halt)));
    },
  };
}

export type Fleet = ReturnType<typeof createFleet>;
