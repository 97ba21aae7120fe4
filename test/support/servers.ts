import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** A loopback HTTP server that can be stopped and started again on the same port. */
export async function startServer(handler = (_request, response) => response.end('ok'), host = '127.0.0.1') {
  const server = createServer(handler);
  await once(server.listen(0, host), 'listening');
  const { port } = server.address();
  return {
    port,
    url: `http://${host}:${port}`,
    start: () => once(server.listen(port, host), 'listening'),
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Records the JSON that is posted to it, and answers with `receiver.status`. */
export async function startReceiver() {
  const receiver = {
    status: 200,
    requests: [],
    events: () => receiver.requests.map(({ json }) => json.event),
  };
  const server = await startServer(async (request, response) => {
    const body = await text(request);
    const { url, method, headers } = request;
    if (receiver.status < 300) receiver.requests.push({ url, method, headers, body, json: JSON.parse(body) });
    response.writeHead(receiver.status).end();
  });
  return Object.assign(receiver, server);
}
