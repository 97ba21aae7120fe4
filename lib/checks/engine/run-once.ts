import { now } from '@/lib/platform/clock';
import type { ProbeResult } from '@/lib/probes/kind';
import { needsConfirming, type CheckState, type Run } from '../state';
import { isUnreached } from './own-network';

export interface RunPlan {
  state: CheckState;
  retries: number;
  attempt: () => Promise<ProbeResult>;
  /** Resolves when the next try is due, with whether it is still wanted. */
  awaitRetry: () => Promise<boolean>;
  suspectsOwnNetwork: (since: number) => Promise<boolean>;
}

export interface CountedRun extends Run {
  /** Healthy from its first try, so its detail is not worth storing. */
  isOrdinary: boolean;
  statistics?: ProbeResult['statistics'];
}

/** Tries until a result agrees with the check's state or the retries are spent. Null when called off. */
export async function runOnce(plan: RunPlan): Promise<CountedRun | null> {
  const ts = now();
  let firstFailure: string | undefined;
  let statistics: ProbeResult['statistics'];
  for (let tries = 1; ; tries++) {
    const began = performance.now();
    const result = await plan.attempt();
    statistics = result.statistics ?? statistics;
    if (result.status !== 'up') firstFailure ??= result.detail;

    if (needsConfirming(plan.state, result.status)) {
      const retry = tries <= plan.retries && plan.awaitRetry();
      if (isUnreached(result) && (await plan.suspectsOwnNetwork(began))) {
        const detail = `kogut's own network seems to be down: ${result.detail}`;
        return { ts, status: 'unknown', latencyMs: null, detail, cutOff: true, isOrdinary: false };
      }
      if (await retry) continue;
      if (retry) return null;
    }

    const passedOnRetry = result.status === 'up' && firstFailure !== undefined;
    const detail = passedOnRetry
      ? `${result.detail} on a retry; an earlier try failed: ${firstFailure}`
      : result.detail;
    return { ...result, ts, detail, statistics, cutOff: false, isOrdinary: firstFailure === undefined };
  }
}
