import type { CheckRow } from './contracts';
import type { Check } from './schema';

export function toCheckRow(check: Check): CheckRow {
  const { id, name, kind, target, everyMs, status, statusSince, source, lastDetail, lastValue, expiry } =
    check;
  return {
    id,
    project: check.projectId,
    name,
    kind,
    target,
    everyMs,
    status,
    statusSince,
    source,
    managed: source === 'file',
    from: check.hostName,
    hostDefined: source === 'host',
    lastDetail,
    lastValue,
    expiry: expiry && {
      kind: expiry.kind,
      subject: expiry.subject,
      expires: expiry.expires,
      seen: expiry.seen,
    },
  };
}
