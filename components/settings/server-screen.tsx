'use client';

import { useRead } from '@/components/data/use-read';
import { titleFromName } from '@/components/form/fields';
import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';
import { PageHeader } from '@/components/ui/page-header';
import { Ago } from '@/components/ui/time';
import { getConfigStatus, type ConfigError } from '@/lib/config/contracts';
import { getSettings } from '@/lib/overview/contracts';
import { formatDuration } from '@/lib/platform/duration';
import { ModelCard } from './model-card';

function FileState({ file, error }: { file: string | null; error: ConfigError | null }) {
  if (!file && !error) {
    return (
      <p className="text-muted">
        No file is in use. Put a <code>kogut.toml</code> where kogut starts, or name one with{' '}
        <code>--config</code>.
      </p>
    );
  }
  return (
    <Facts>
      <Fact name="File">{error?.file ?? file}</Fact>
      <Fact name="State">
        {error ? (
          <span className="text-down-ink">{error.message}</span>
        ) : (
          'In force, and reloaded when it changes'
        )}
      </Fact>
      {error?.line && <Fact name="Line">{error.line}</Fact>}
      {error?.key && (
        <Fact name="Key">
          <code>{error.key}</code>
        </Fact>
      )}
      {error && (
        <Fact name="Noticed">
          <Ago at={error.since} />
        </Fact>
      )}
    </Facts>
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
          <>
            These settings are changed in kogut.toml, under <code>[server]</code> and <code>[retention]</code>
            .
          </>
        }
      />
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-4">
          <Card title="kogut.toml">
            <FileState file={configFile} error={error} />
          </Card>
          <Card title="Server">
            <Facts>
              <Fact name="URL">{server.url ?? 'Not set, so links use the listening address'}</Fact>
              <Fact name="Trusted proxies">{server.trustedProxies.join(', ') || 'None'}</Fact>
              <Fact name="Version">{version}</Fact>
              <Fact name="API">
                <a href="/api/v1/openapi.json" className="text-link underline underline-offset-2">
                  OpenAPI document
                </a>
              </Fact>
            </Facts>
          </Card>
          <ModelCard />
        </div>
        <Card title="Raw data is kept for">
          <Facts>
            {Object.entries(retention).map(([name, ms]) => (
              <Fact key={name} name={titleFromName(name)}>
                {formatDuration(ms)}
              </Fact>
            ))}
          </Facts>
        </Card>
      </div>
    </>
  );
}
