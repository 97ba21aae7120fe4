import { readAssignments } from '@/lib/checks/hosted/assignments';
import { ASSIGNMENTS, hostKey } from '@/lib/checks/hosted/topic';
import { admitHost } from '@/lib/hosts/admit';
import { SECOND } from '@/lib/platform/duration';
import { Problem } from '@/lib/platform/http/problem';
import { answering } from '@/lib/platform/http/router';
import { EVERYTHING, subscribe } from '@/lib/platform/live/events';
import { processWide } from '@/lib/platform/process-wide';

/** Under the idle timeouts of proxies, and the duration limits of serverless functions. */
const LONGEST_WAIT_MS = 25 * SECOND;
const POLL_URL = /^\w+:\/\/[^/]+\/agent\/v1\/poll\/?(\?|$)/;

const waiting = processWide('agent-polls', () => new Set<() => void>());

async function poll(request: Request): Promise<Response> {
  if (request.method !== 'GET') {
    const refusal = new Problem(405, 'this route takes GET').toResponse();
    refusal.headers.set('allow', 'GET');
    return refusal;
  }
  const host = await admitHost(request);
  const had = new URL(request.url).searchParams.get('version');
  const key = hostKey(host.projectId, host.name);

  let settle!: (isChanged: boolean) => void;
  const change = new Promise<boolean>((resolve) => (settle = resolve));
  const giveUp = () => settle(false);
  // Listening comes before reading, so that no change falls between them.
  const subscription = await subscribe(ASSIGNMENTS, ({ keys }) => {
    if (keys.includes(key) || keys.includes(EVERYTHING)) settle(true);
  });
  // The jitter parts agents that came together, as after a restart.
  const deadline = setTimeout(giveUp, LONGEST_WAIT_MS * (0.8 + 0.2 * Math.random()));
  request.signal.addEventListener('abort', giveUp);
  waiting.add(giveUp);
  try {
    let answer = await readAssignments(host, had);
    // Its token may have been replaced during the wait.
    if (!answer && (await change)) answer = await readAssignments(await admitHost(request), had);
    return answer ? Response.json(answer) : new Response(null, { status: 204 });
  } finally {
    waiting.delete(giveUp);
    clearTimeout(deadline);
    await subscription.stop();
  }
}

const answer = answering(poll);

/** The agents' long poll. It gives null for any other address. */
export const answerPoll = (request: Request) => (POLL_URL.test(request.url) ? answer(request) : null);

/** Ends this process's polls, which would otherwise keep a draining server open. */
export function endPolls(): void {
  for (const giveUp of waiting) giveUp();
}
