#!/usr/bin/env node
import './small-heap';
import { parseArgs } from 'node:util';
import { exitWithError } from '@/cli/lifetime';
import { VERSION } from '@/lib/platform/version';
import { runAgent } from './run';

// The entry of /client/kogut-agent.mjs.
const USAGE = `usage: node kogut-agent.mjs [--config FILE] [--test] [--version]

Watches this server, and reports to the kogut in the file, or at KOGUT_URL with KOGUT_TOKEN.
With --test it only asks kogut whether it accepts the token.
`;

async function main(): Promise<void> {
  const flag = { type: 'boolean' } as const;
  const { values } = parseArgs({
    options: { config: { type: 'string' }, test: flag, version: flag, help: flag },
  });
  if (values.help) process.stdout.write(USAGE);
  else if (values.version) process.stdout.write(`${VERSION}\n`);
  else await runAgent(values);
}

main().catch(exitWithError);
