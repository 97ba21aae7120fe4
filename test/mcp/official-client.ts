import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

export type Generation = 'legacy' | '2026-07-28';
export type Agent = Awaited<ReturnType<typeof connectAgent>>;
type TransportOptions = ConstructorParameters<typeof StreamableHTTPClientTransport>[1];

export const transportTo = (url: string, options: TransportOptions) =>
  new StreamableHTTPClientTransport(new URL('/mcp', url), options);

export const bearer = (token: string) => ({ requestInit: { headers: { authorization: `Bearer ${token}` } } });

/** The official client on a running kogut. It checks each result against its tool's output schema. */
export async function connectAgent(
  url: string,
  options: TransportOptions,
  generation: Generation = '2026-07-28',
) {
  const mode = generation === 'legacy' ? generation : { pin: generation };
  const client = new Client({ name: 'test agent', version: '1.0.0' }, { versionNegotiation: { mode } });
  await client.connect(transportTo(url, options));
  const { tools } = await client.listTools();

  /** The text that a model would read. Throws if the tool refuses. */
  async function read(name: string, input: Record<string, unknown> = {}): Promise<string> {
    const { content, isError } = await client.callTool({ name, arguments: input });
    const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    if (isError) throw new Error(`${name} refused: ${text}`);
    return text;
  }
  return { client, tools, read };
}
