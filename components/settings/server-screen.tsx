'use client';

import { useRead } from '@/components/data/use-read';
import { titleFromName } from '@/components/form/fields';
import { Card } from '@/components/ui/card';
import { PageHeader } from '@/components/ui/page-header';
import { Ago } from '@/components/ui/time';
import { getConfigStatus, type ConfigError } from '@/lib/config/contracts';
import { getSettings } from '@/lib/overview/contracts';
import { formatDuration } from '@/lib/platform/duration';
import { Facts } from './facts';

const OPENAPI_PATH = '/api/v1/openapi.json';

function FileState({ file, error }: { file: string | null; error: ConfigError | null }) {
  if (error) {
    return (
      <Facts
        facts={[
          ['File', <code>{error.file}</code>],
          ['State', <span className="text-down-ink">{error.message}</span>],
          ['Line', error.line ?? 'None'],
          ['Key', error.key ? <code>{error.key}</code> : 'None'],
          ['Noticed', <Ago at={error.since} />],
        ]}
      />
    );
  }
  if (file)
    return (
      <Facts
        facts={[
          ['File', <code>{file}</code>],
          ['State', 'In force, and reloaded when it changes'],
        ]}
      />
    );
  return (
    <p className="text-muted">
      No file is in use. Put a <code>kogut.toml</code> where kogut starts, or name one with{' '}
      <code>--config</code>.
    </p>
  );
}

export function ServerScreen() {
  const { version, server, retention, configFile } = useRead(getSettings, {}).data;
  const error = useRead(getConfigStatus, {}).data;
  return (
    <>
      <PageHeader
        title={error ? 'kogut.toml has an error' : `This is kogut ${version}`}
        description={
          error
            ? 'The last good file stays in force until this one is fixed.'
            : 'These settings are changed in kogut.toml.'
        }
      />
      <Card title="kogut.toml">
        <FileState file={configFile} error={error} />
      </Card>
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <Card title="Server" description={<code>[server]</code>}>
          <Facts
            facts={[
              ['URL', server.url ?? 'Not set: links in messages use the address that kogut listens on'],
              ['Trusted proxies', server.trustedProxies.join(', ') || 'None'],
              ['Version', version],
              [
                'API',
                <a href={OPENAPI_PATH} className="text-link underline">
                  OpenAPI document
                </a>,
              ],
            ]}
          />
        </Card>
        <Card title="Raw data is kept for" description={<code>[retention]</code>}>
          <Facts
            facts={Object.entries(retention).map(([name, ms]) => [titleFromName(name), formatDuration(ms)])}
          />
        </Card>
      </div>
    </>
  );
}
