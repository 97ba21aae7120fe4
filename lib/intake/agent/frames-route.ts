import { admitHost } from '@/lib/hosts/admit';
import { silenceLimitMs } from '@/lib/hosts/alerts/silence-limit';
import { announceHosts } from '@/lib/hosts/announce';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { oldestAccepted } from '@/lib/series/limits';
import { postRoute } from '../route';
import { readDelivery } from './read-delivery';
import { storeFrames } from './store';

export const answerFrames = postRoute({
  path: '/agent/v1/frames',
  mostMebibytes: 4,
  async take(request, body) {
    // Ages count from here, however long the body and the database take.
    const arrivedAt = now();
    const { sampledAt, everyMs, ...host } = await admitHost(request);
    const { id, byType } = readDelivery(await body.read(), { from: await oldestAccepted(), to: arrivedAt });
    await storeFrames(host, id, byType);
    // Panels ask for the figures of a steady host by themselves.
    const wasAway = sampledAt === null || arrivedAt - sampledAt > silenceLimitMs(everyMs);
    if (wasAway && byType.size > 0) await announceHosts(db(), host.projectId, [host.name]);
    return new Response(null, { status: 204 });
  },
  explain: (problem) => ({ contentType: 'application/problem+json', body: problem.toResponse().body! }),
});
