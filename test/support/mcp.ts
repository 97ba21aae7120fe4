import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect } from 'vitest';

export const GENERATIONS = ['2026-07-28', '2025-11-25'];

/** The official client, with the credentials of `as`. Its requests take turns among the web processes. */
export async function connectAgent(kogut, as, revision = GENERATIONS[0]) {
  const versionNegotiation = { mode: revision === GENERATIONS[0] ? { pin: revision } : 'legacy' };
  const client = new Client({ name: 'test-agent', version: '1' }, { versionNegotiation });
  const transport = new StreamableHTTPClientTransport(new URL('/mcp', kogut.web.urls[0]), {
    requestInit: { headers: as.credentials },
    fetch: (_url, init) => fetch(`${kogut.web.nextUrl()}/mcp`, init),
  });
  await client.connect(transport);
  // With the list at hand, the client holds each result to its output schema.
  await client.listTools();

  async function use(name, input, isError) {
    const result = await client.callTool({ name, arguments: input });
    const [{ text }] = result.content;
    expect(result.isError ?? false, text).toBe(isError);
    if (!isError) expect(JSON.parse(text)).toEqual(result.structuredContent);
    return JSON.parse(text);
  }
  return {
    client,
    /** The result of a call that must succeed. */
    call: (name, input = {}) => use(name, input, false),
    /** The message of a call that must be refused. */
    refused: async (name, input = {}) => (await use(name, input, true)).error,
  };
}
