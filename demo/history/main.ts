import { prepareDatabase } from '@/cli/database';
import { exitWithError } from '@/cli/lifetime';
import { rollUpLogs } from '@/lib/logs/counts/roll-up';
import { db } from '@/lib/platform/database/client';
import { DAY, HOUR, SECOND } from '@/lib/platform/duration';
import { compactSeries } from '@/lib/series/compact';
import { learnDueCalls } from '@/lib/traces/edges/learn';
import { rollUpSpans } from '@/lib/traces/rollups/roll-up';
import { HISTORY_DAYS, TELEMETRY_HOURS, type Plan } from '../plan';
import { generateEvents, markEndOfHistory } from './events';
import { generateHost, sampleMachine } from './host';
import { install } from './install';
import { generateProcesses } from './processes';
import { generateRuns } from './runs';
import { generateTelemetry } from './telemetry';
import { generateVisitors } from './visitors';

// The entry of the process that fills the demo's empty database, and answers with the shop's tokens.
async function fill(plan: Plan): Promise<void> {
  // First, while this process does not yet keep the machine busy.
  const machine = await sampleMachine();
  await prepareDatabase();
  const to = Date.now() - SECOND;
  const range = { from: to - HISTORY_DAYS * DAY, to };
  const tokens = await install(plan, range.from);
  const recent = { from: to - TELEMETRY_HOURS * HOUR, to };
  await generateEvents(range);
  // Side by side, so that this process and PostgreSQL work at the same time.
  await Promise.all([
    Promise.all([
      generateRuns(range),
      generateHost(range, machine),
      generateProcesses(recent, plan, tokens.telemetry),
    ]).then(compactSeries),
    generateVisitors(range),
    generateTelemetry(recent, plan, tokens.telemetry),
  ]);
  await Promise.all([markEndOfHistory(), rollUpSpans(), rollUpLogs(), learnDueCalls()]);
  await db().$client`analyze`;
  process.send?.(tokens);
}

process.on('disconnect', () => process.exit(1));
fill(JSON.parse(process.env.DEMO_INPUT!) as Plan).catch(exitWithError);
