'use client';

import { useRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';
import { Ago } from '@/components/ui/time';
import { getAi } from '@/lib/diagnosis/ai/contracts';

const PROVIDER_NAMES = { anthropic: 'Anthropic', 'openai-compatible': 'OpenAI-compatible' };

export function ModelCard() {
  const { ai } = useRead(getAi, {}).data;
  return (
    <Card title="Model for explanations">
      {ai ? (
        <Facts>
          <Fact name="Model">{ai.model}</Fact>
          <Fact name="Endpoint">
            {ai.host} ({PROVIDER_NAMES[ai.provider]})
          </Fact>
          <Fact name="Last success">{ai.lastSuccessAt ? <Ago at={ai.lastSuccessAt} /> : 'None yet'}</Fact>
          {ai.lastErrorAt && (
            <Fact name="Last error">
              <span className="text-down-ink">{ai.lastError}</span> (<Ago at={ai.lastErrorAt} />)
            </Fact>
          )}
        </Facts>
      ) : (
        <p className="text-muted">
          None is set, so kogut explains causes in its own words and sends them to no model. Name one under{' '}
          <code>[ai]</code> in kogut.toml.
        </p>
      )}
    </Card>
  );
}
