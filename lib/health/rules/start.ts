import { setMaxListeners } from 'node:events';
import PQueue from 'p-queue';
import { now } from '@/lib/platform/clock';
import { SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { startLoop, type Running } from '@/lib/platform/running';
import { RULES_TOPIC } from './announce';
import { evaluateRule, type Outcome } from './evaluate';
import type { Rule } from './schema';
import { claimRules, nextDueAt, storeOutcomes } from './turns';

/** Finds the rules of a worker that has gone. */
const POLL_MS = 5 * SECOND;
/** Claims and results that come within this share a statement. */
const GATHER_MS = 200;
const SLOW_MS = 500;

export async function startRules(workerId: string): Promise<Running> {
  const inHand = new Set<string>();
  const finished: Outcome[] = [];
  // Few at once, which leaves connections for checks. A rule that turns slow runs on without its place.
  const quick = new PQueue({ concurrency: 2, timeout: SLOW_MS });
  const slow = new PQueue({ concurrency: 2 });
  const running = new Set<Promise<void>>();
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  let edits = 0;
  /** Its value when a pass last found no rule. No query runs until it moves on. */
  let idleAt: number | undefined;
  let alarm: { at: number; timer: NodeJS.Timeout } | undefined;

  function wakeIn(ms: number) {
    const at = performance.now() + ms;
    if (ms >= POLL_MS || (alarm && alarm.at <= at)) return;
    clearTimeout(alarm?.timer);
    const timer = setTimeout(() => {
      alarm = undefined;
      loop.wake();
    }, ms).unref();
    alarm = { at, timer };
  }

  async function evaluate(rule: Rule) {
    try {
      finished.push(await evaluateRule(rule, stopping.signal));
      wakeIn(GATHER_MS);
    } catch {
      // The rule stays due, and is claimed again.
      inHand.delete(rule.id);
    }
  }

  function begin(rule: Rule) {
    const evaluation = evaluate(rule).then(() => void running.delete(evaluation));
    running.add(evaluation);
    return evaluation;
  }

  async function store() {
    const outcomes = finished.splice(0);
    for (const { after } of outcomes) inHand.delete(after.id);
    if (outcomes.length > 0) await storeOutcomes(outcomes);
  }

  const loop = startLoop('rules', POLL_MS, async () => {
    const seen = edits;
    await store();
    if (idleAt === seen) return;
    for (const rule of await claimRules(workerId, [...inHand])) {
      inHand.add(rule.id);
      (rule.tookMs >= SLOW_MS ? slow : quick).add(() => begin(rule)).catch(() => {});
    }
    const dueAt = await nextDueAt();
    if (dueAt === null) idleAt = seen;
    else wakeIn(Math.max(dueAt - now(), GATHER_MS));
  });
  function noteEdit() {
    edits++;
    loop.wake();
  }
  const subscription = await subscribe(RULES_TOPIC, noteEdit);
  noteEdit();

  return {
    async stop() {
      await subscription.stop();
      await loop.stop();
      quick.clear();
      slow.clear();
      stopping.abort();
      await Promise.all(running);
      await store();
    },
  };
}
