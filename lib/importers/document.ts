import type { ConfigDocument, DocumentService } from '@/lib/config/export/document';
import type { Things } from './contracts';

/** What `writeConfig` makes a kogut.toml of. */
export function asDocument(things: Things, project?: string): ConfigDocument {
  const inProject = <Entry>(entry: Entry) => ({ ...entry, project });
  const checksOf = new Map<string, NonNullable<DocumentService['checks']>>(
    things.services.map(({ name }) => [name, []]),
  );
  for (const { input, pingToken } of things.checks)
    checksOf.get(input.service)?.push({ ...input, pingToken });
  return {
    statusPage: things.statusPageTitle ? { title: things.statusPageTitle } : undefined,
    services: things.services.map((service) => ({
      ...inProject(service),
      checks: checksOf.get(service.name),
    })),
    channels: things.channels.map(inProject),
    maintenance: things.maintenance.map(inProject),
  };
}
