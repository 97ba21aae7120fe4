import { applyRun, type CheckState, type StateChange, type Transition } from '../state';
import type { ReportedRun } from './queue';

/** Unknown until the agent is heard again. What it last said is put aside. */
export function goAway(before: CheckState, at: number, detail: string): Transition {
  const { status, statusSince, lastDetail } = before;
  const away = before.away ?? { status, statusSince, lastDetail };
  const state = { ...before, away, status: 'unknown' as const, lastDetail: detail };
  if (status === 'unknown') return { state, changes: [] };
  return {
    state: { ...state, statusSince: at },
    changes: [{ ts: at, subject: 'check', status: 'unknown', detail }],
  };
}

/** The state after an agent is heard, with its runs oldest first. Those older than the state only add history. */
export function hear(before: CheckState, runs: ReportedRun[], at: number): Transition {
  let state: CheckState = { ...before, ...before.away, away: null };
  const changes: StateChange[] = [];
  for (const run of runs) {
    const { ts, status, detail } = run;
    if (ts > (state.ranAt ?? -Infinity)) {
      const next = applyRun(state, { ...run, cutOff: false });
      state = next.state;
      changes.push(...next.changes);
    } else if (run.isChange) changes.push({ ts, subject: 'check', status, detail });
  }
  // History still ends with the absence.
  if (before.away && state.status !== 'unknown' && state.statusSince <= before.statusSince) {
    state = { ...state, statusSince: at };
    if (state.status !== 'pending')
      changes.push({ ts: at, subject: 'check', status: state.status, detail: state.lastDetail });
  }
  return { state, changes };
}
