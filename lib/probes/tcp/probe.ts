import { conditionsFrom } from '../conditions';
import { createDial } from '../dial/dial';
import type { Probe, ProbeOptions } from '../kind';
import { placeOf } from '../place';
import { observingProbe } from '../results';
import type { TcpFields } from './fields';

export function createTcpProbe(fields: TcpFields, { defaultTimeoutMs, limit }: ProbeOptions): Probe {
  const dial = createDial(
    { ...placeOf(fields.target), family: fields.ipFamily ?? null },
    { allowPrivate: true, limit },
  );
  const connected = { summary: `Connected to ${fields.target}` };
  return observingProbe(fields.timeoutMs ?? defaultTimeoutMs, conditionsFrom(fields.expect), (attempt) =>
    dial(attempt).then(() => connected),
  );
}
