import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { createToken } from '@/lib/access/contracts';
import { SECOND } from '@/lib/platform/duration';
import { errorMessage } from '@/lib/platform/errors';
import { callApi } from '@/lib/platform/operations/client';
import { callsOfEveryTool, type ToolCall } from '@/test/mcp/every-tool';
import { bearer, connectAgent, type Agent } from '@/test/mcp/official-client';
import { createFolder, startKogut } from '@/test/support/process';
import { ACCOUNT, firstSession } from './checks/product';
import { medianMs } from './history/reads';
import {
  configOf,
  createEditorKey,
  FAILING,
  sendChanges,
  sendFleet,
  sendHosts,
  sendLargeTrace,
  sendLongLines,
  sendViews,
  SERVICES,
  type Send,
} from './mcp/load';

const KB = 1024;
/** Long enough for every check to have run, and for the spans to be rolled up. */
const SETTLE_MS = 15 * SECOND;

async function load(url: string) {
  const session = { baseUrl: url, headers: { cookie: await firstSession(url), origin: url } };
  const { token } = await callApi(createToken, { body: { scope: 'agent', label: 'bench' } }, session);
  const send: Send = async (signal, body) => {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const response = await fetch(`${url}/v1/${signal}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    const answer = await response.text();
    if (!response.ok || answer.includes('rejected')) throw new Error(`${signal} were refused: ${answer}`);
  };
  await sendFleet(send);
  const traceId = await sendLargeTrace(send);
  await sendLongLines(send);
  await sendHosts(url, session);
  await sendChanges(session);
  await sendViews(url, session);
  return { key: await createEditorKey(session), traceId };
}

async function measure(agent: Agent, [name, input]: ToolCall) {
  const start = performance.now();
  const text = await agent.read(name, input);
  const first = Math.round(performance.now() - start);
  const repeats = agent.tools.find((tool) => tool.name === name)?.annotations?.readOnlyHint;
  const median = repeats ? await medianMs(() => agent.read(name, input)) : first;
  const { total, returned } = JSON.parse(text) as { total?: number; returned?: number };
  const bytes = Buffer.byteLength(text);
  const over = [
    median > (name === 'investigate_anomaly' ? 3 * SECOND : 200) && 'time',
    bytes > (total === undefined ? 80 : 52) * KB && 'size',
  ].filter(Boolean);
  const items = total === undefined ? '' : `${returned} of ${total}`;
  return { 'first ms': first, 'median ms': median, bytes, items, over: over.join(', ') };
}

async function measureTools(url: string, target: string): Promise<void> {
  const began = performance.now();
  const { key, traceId } = await load(url);
  console.log(
    `Loaded ${SERVICES} services, ${FAILING} of them down, in ${Math.round((performance.now() - began) / SECOND)} s`,
  );
  await pause(SETTLE_MS);

  const agent = await connectAgent(url, bearer(key));
  const calls = await callsOfEveryTool(agent, {
    service: 'service-0',
    metric: 'queue_depth',
    traceId,
    target,
  });
  const table: Record<string, object> = {};
  for (const call of calls) {
    table[call[0]] = await measure(agent, call).catch((error: unknown) => {
      process.exitCode = 1;
      return { over: errorMessage(error).slice(0, 100) };
    });
  }
  console.table(table);
  console.log(`The list of tools: ${Buffer.byteLength(JSON.stringify(agent.tools))} bytes`);
  await agent.client.close();
}

/** Every tool through the official client, against the built product on a private PostgreSQL. */
export default async function benchMcp(): Promise<void> {
  const failing = createServer((_request, response) => response.writeHead(503).end());
  await once(failing.listen(0, '127.0.0.1'), 'listening');
  const target = `http://127.0.0.1:${(failing.address() as AddressInfo).port}`;
  const folder = createFolder();
  writeFileSync(join(folder.path, 'kogut.toml'), configOf(target));
  const kogut = await startKogut({
    env: { KOGUT_SETUP_TOKEN: ACCOUNT.token },
    cwd: folder.path,
    data: join(folder.path, 'data'),
  });
  try {
    await measureTools(kogut.url, target);
  } finally {
    await kogut.stop();
    failing.close();
    folder.remove();
  }
}
