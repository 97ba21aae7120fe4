import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { propagation, ROOT_CONTEXT, SpanKind } from '@opentelemetry/api';
import { exitWithError, runUntilStopped } from '@/cli/lifetime';
import { listen } from '@/cli/listen';
import type { Running } from '@/lib/platform/running';
import { HTML } from '../page';
import { LOOPBACK } from '../plan';
import { serverSpan } from './attributes';
import { startDefects } from './defects';
import { findRoute, serve } from './kit';
import type { Defect, Launch } from './launch';
import { createLiveKit, markFailed } from './live-kit';
import { troublePage, withTracker } from './pages';
import { PRODUCTS } from './products';
import { ROUTES } from './routes';
import { startTelemetry } from './telemetry';

// The entry of each of the shop's services.
async function startService(launch: Launch): Promise<Running> {
  const { plan, service, version } = launch;
  process.title = `kogut demo ${service}`;
  const telemetry = startTelemetry(launch);
  const kit = createLiveKit(launch, telemetry);
  const setDefects = startDefects();
  setDefects(launch.defects);
  process.on('message', (defects: Defect[]) => setDefects(defects));
  const isUnknownProduct = (id: number) =>
    service === 'storefront' && id >= 0 && !PRODUCTS.some((one) => one.id === id);

  function answer(incoming: IncomingMessage, outgoing: ServerResponse) {
    const path = incoming.url!.split('?')[0]!;
    if (path === '/health') return outgoing.end('ok');
    const found = findRoute(ROUTES[service], incoming.method!, path);
    if (!found || (path !== '/' && isUnknownProduct(found.id)))
      return outgoing.writeHead(404).end('not found');
    const { name, attributes } = serverSpan(found.route, path);
    const parent = propagation.extract(ROOT_CONTEXT, incoming.headers);
    void telemetry.tracer.startActiveSpan(
      name,
      { kind: SpanKind.SERVER, attributes },
      parent,
      async (span) => {
        const { status, body, error } = await serve(kit, found.route, found.id, path);
        if (error) markFailed(span, error);
        span.setAttribute('http.response.status_code', status).end();
        if (service !== 'storefront') outgoing.writeHead(status).end(JSON.stringify(body));
        else
          outgoing
            .writeHead(status, HTML)
            .end(withTracker(error ? troublePage() : (body as string), plan.kogutUrl));
      },
    );
  }

  const server = createServer(answer);
  await listen(server, { host: LOOPBACK, port: plan.ports[service] });
  kit.log('INFO', `${service} ${version} is listening on port ${plan.ports[service]}`);
  return {
    async stop() {
      setDefects([]);
      // Connections that were busy, or that a browser opened ahead of need, would hold the process.
      setTimeout(() => server.closeAllConnections(), 300);
      await once(server.close(), 'close');
      // Without the supervisor kogut is ending too, and the exporters would keep trying.
      if (process.connected) await telemetry.stop();
    },
  };
}

runUntilStopped(() => startService(JSON.parse(process.env.DEMO_INPUT!) as Launch)).catch(exitWithError);
