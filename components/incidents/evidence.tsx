import { useState } from 'react';
import { checkPath, logsPath, rulePath, withQuery } from '@/components/data/paths';
import { badTracesPath } from '@/components/slo/bad-traces-path';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatCount } from '@/components/ui/format-number';
import { TextLink } from '@/components/ui/text-link';
import { Elapsed, Time } from '@/components/ui/time';
import type { Incident } from '@/lib/incidents/contracts';
import { MINUTE } from '@/lib/platform/duration';
import type { RangeQuery } from '@/lib/platform/range';
import { SeverityMark } from './severity';

const SHOWN_AT_ONCE = 10;

/** The rule's chart is set to the time of an alert that is over. */
function ruleAround(rule: string, { startedAt, clearedAt }: Incident['alerts'][number]): string {
  if (clearedAt === null) return rulePath(rule);
  const margin = Math.max(clearedAt - startedAt, 30 * MINUTE);
  return withQuery(rulePath(rule), { from: startedAt - margin, to: clearedAt + margin });
}

function burnedDuring({ startedAt, clearedAt }: Incident['alerts'][number]): RangeQuery {
  return clearedAt === null ? { range: '1h' } : { from: startedAt - 5 * MINUTE, to: clearedAt };
}

function linesOf(pattern: string, { service, startedAt, clearedAt }: Incident['alerts'][number]): string {
  const range = clearedAt === null ? {} : { from: startedAt - 30 * MINUTE, to: clearedAt };
  return logsPath({ service: service ?? undefined, pattern, ...range });
}

function Alert({ alert, incident }: { alert: Incident['alerts'][number]; incident: Incident }) {
  const { title, detail, severity, service, check, rule, objective, startedAt, clearedAt } = alert;
  // A service that only its callers tell of has no traces of its own.
  const traced = service === incident.service ? (incident.impact?.requests?.service ?? service) : service;
  const limit = incident.impact?.requests?.objectives.find(({ kind }) => kind === objective)?.withinMs;
  return (
    <li className="flex gap-2.5 border-t py-2.5">
      <SeverityMark severity={severity} over={clearedAt !== null} />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p>{title}</p>
        {detail !== incident.detail && <p className="text-muted">{detail}</p>}
        <p className="text-[13px] text-muted">
          {service !== incident.service &&
            `${service}, which depends on ${incident.service ?? incident.host} · `}
          From <Time at={startedAt} precision="second" />, {clearedAt === null ? 'now for' : 'cleared after'}{' '}
          <Elapsed since={startedAt} until={clearedAt} />
        </p>
      </div>
      {check && (
        <span className="shrink-0">
          <TextLink href={checkPath(check)}>Open check</TextLink>
        </span>
      )}
      {alert.logPattern && (
        <span className="shrink-0">
          <TextLink href={linesOf(alert.logPattern, alert)}>Open lines</TextLink>
        </span>
      )}
      {rule && (
        <span className="shrink-0">
          <TextLink href={ruleAround(rule, alert)}>Open rule</TextLink>
        </span>
      )}
      {objective && traced && (
        <span className="shrink-0">
          <TextLink href={badTracesPath(traced, objective, burnedDuring(alert), limit)}>Open traces</TextLink>
        </span>
      )}
    </li>
  );
}

export function Evidence({ incident }: { incident: Incident }) {
  const { detail, alerts, settling } = incident;
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const firingFirst = alerts.toSorted((a, b) => Number(a.clearedAt !== null) - Number(b.clearedAt !== null));
  return (
    <Card title="What kogut saw">
      {detail && <p className="mb-3 text-base font-medium wrap-anywhere first-letter:uppercase">{detail}</p>}
      {settling && (
        <p className="mb-3 text-muted">
          Everything has recovered. It kept flipping, so the incident stays open until it settles.
        </p>
      )}
      <ul className="last:-mb-2.5">
        {firingFirst.slice(0, shown).map((alert) => (
          <Alert key={alert.id} alert={alert} incident={incident} />
        ))}
      </ul>
      {alerts.length > shown && (
        <Button size="sm" onClick={() => setShown(shown * 4)}>
          Show more ({formatCount(alerts.length - shown)})
        </Button>
      )}
    </Card>
  );
}
