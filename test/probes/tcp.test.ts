import dns from 'node:dns/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Attempt } from '@/lib/probes/dial/attempt';
import { createLocate } from '@/lib/probes/dial/dial';
import { run, startListener } from './kind-support';

test('a port is up while it accepts connections, and none is left open', async () => {
  let closed = 0;
  const server = await startListener((socket) => socket.on('close', () => closed++));
  expect(await run('tcp', `localhost:${server.port}`)).toMatchObject({
    status: 'up',
    detail: `Connected to localhost:${server.port}`,
    address: '127.0.0.1',
    timings: { dns: expect.any(Number), connect: expect.any(Number) },
  });
  await expect.poll(() => closed).toBe(1);
  await server.stop();
  expect(await run('tcp', server.target)).toMatchObject({
    status: 'down',
    detail: `Connection refused by ${server.target}`,
    failedAt: 'connect',
  });
});

test('a name that leads to a link-local address gives no address to ping or to ask', async () => {
  const lookup = vi.spyOn(dns, 'lookup').mockResolvedValue([{ address: '169.254.7.7', family: 4 }]);
  onTestFinished(() => lookup.mockRestore());
  const locate = createLocate({ host: 'inside.test', family: null }, { allowPrivate: true });
  await expect(locate(new Attempt())).rejects.toThrow('resolves to 169.254.7.7, a link-local address');
});
