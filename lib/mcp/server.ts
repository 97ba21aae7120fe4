import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import { HOUR } from '@/lib/platform/duration';
import { VERSION } from '@/lib/platform/version';
import type { Visit } from './context';
import { describeTool } from './describe-tool';
import { INSTRUCTIONS } from './instructions';
import { getPrompt, listedPrompts } from './prompts';
import { runTool } from './run-tool';
import { TOOLS } from './tools/registry';

const listedTools = TOOLS.map(describeTool);

/** The lists change only with kogut's version. */
const cached = { ttlMs: HOUR, cacheScope: 'private' } as const;

/** A server lives for one request. The SDK's low-level one lets all of them share the schemas. */
export function serverFor(visit: Visit): Server {
  const server = new Server(
    { name: 'kogut', version: VERSION },
    {
      capabilities: { tools: {}, prompts: {} },
      instructions: INSTRUCTIONS,
      cacheHints: { 'server/discover': cached, 'tools/list': cached, 'prompts/list': cached },
    },
  );
  server.setRequestHandler('tools/list', () => ({ tools: listedTools }));
  server.setRequestHandler('tools/call', ({ params }) => {
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'no such tool; tools/list names them');
    return runTool(tool, params.arguments ?? {}, visit);
  });
  server.setRequestHandler('prompts/list', () => ({ prompts: listedPrompts }));
  server.setRequestHandler('prompts/get', ({ params }) => getPrompt(params.name, params.arguments));
  return server;
}
