import { writeConfig } from '@/lib/config/export/write';
import { importThings, type Things } from '@/lib/importers/contracts';
import { asDocument } from '@/lib/importers/document';
import type { Draft, Remark } from '@/lib/importers/draft';
import { asLine } from '@/lib/importers/names';
import { planImport } from '@/lib/importers/plan';
import { withApi } from './client/api';
import type { ApiFlags } from './client/api-options';
import { EXITS } from './client/exits';
import { print } from './client/print';
import { saveSecrets } from './import-secrets';
import { exitWithError } from './lifetime';

export interface ImportFlags extends ApiFlags {
  apply?: boolean;
  secrets?: string;
}

const READERS = {
  kuma: async (path: string): Promise<Draft> => (await import('@/lib/importers/kuma/read')).readKuma(path),
};
export type Tool = keyof typeof READERS;

const say = (text: string) => process.stderr.write(`${text}\n`);
const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function summarise(added: Record<Exclude<keyof Things, 'statusPageTitle'>, number>): string {
  const checks = `${counted(added.checks, 'check')}, ${counted(added.services, 'service')}`;
  return `${checks}, ${counted(added.channels, 'channel')} and ${counted(added.maintenance, 'maintenance window')}`;
}

/** Each reason once, since hundreds of monitors may share it. */
function sayRemarks(heading: string, remarks: Remark[]): void {
  const byReason = new Map<string, Set<string>>();
  for (const { what, reason } of remarks) byReason.set(reason, (byReason.get(reason) ?? new Set()).add(what));
  const lines = [...byReason].map(
    ([reason, things]) => `  ${asLine(`${[...things].join(', ')}: ${reason}`, Infinity)}`,
  );
  if (lines.length > 0) say(`${heading}:\n${lines.join('\n')}\n`);
}

function printFile(things: Things, { project, secrets: path }: ImportFlags): string {
  const { toml, secrets } = writeConfig(asDocument(things, project));
  if (path) saveSecrets(path, secrets);
  print(toml);
  const { checks, services, channels, maintenance } = things;
  const printed = `Printed ${summarise({ checks: checks.length, services: services.length, channels: channels.length, maintenance: maintenance.length })}.`;
  if (secrets.length === 0) return printed;
  const needs = `The file needs ${counted(secrets.length, 'secret')} from the environment`;
  return `${printed}\n${needs}${path ? `, now in ${path}.` : '. Add --secrets .env to save the values.'}`;
}

async function importFrom(tool: Tool, path: string, flags: ImportFlags): Promise<void> {
  const { skipped, changed, ...things } = planImport(await READERS[tool](path));
  function report(outcome: string, alsoSkipped: Remark[] = []) {
    sayRemarks('Carried with a change', changed);
    sayRemarks('Not carried', [...skipped, ...alsoSkipped]);
    say(outcome);
  }
  if (!flags.apply) return report(printFile(things, flags));
  await withApi(flags, 'write', async (api) => {
    const answer = await api.call(importThings, { body: things });
    report(`Added ${summarise(answer.added)}.`, answer.skipped);
  });
}

export async function runImport(tool: Tool, path: string, flags: ImportFlags): Promise<void> {
  await importFrom(tool, path, flags).catch((error: unknown) => exitWithError(error, EXITS.wrongInput));
}
