import { MINUTE, SECOND } from '@/lib/platform/duration';
import type { RecordedLine, RecordedSpan } from '../causes/recording';
import type { Dice } from './dice';
import { effectsOn, isDown, pausedShare, surgeAt, type Effect, type Plot } from './plot';
import type { Endpoint, Part } from './system';

const [SERVER, CLIENT] = [2, 3];
/** Now and then anything takes many times as long. */
const STALL_SHARE = 0.01;

interface Place {
  traceId: string;
  spanId: string;
}

interface Outcome {
  end: number;
  error: string | null;
}

function clientAttributes({ part, name, noun }: Endpoint, error: string | null): Record<string, string> {
  const verb = name.split(' ')[0]!;
  const common = { 'server.address': part.name, ...(error && { 'error.type': error }) };
  if (part.kind !== 'database') return { ...common, 'http.request.method': verb };
  const text = `${verb === 'SELECT' ? 'SELECT *' : verb} FROM ${noun}s WHERE id = $1`;
  return { ...common, 'db.system.name': 'postgresql', 'db.query.text': text };
}

/** Acts out every request of a plot, and returns the spans and lines that were sent by its end. */
export function actOut(plot: Plot, dice: Dice) {
  const { sends, services, mix } = plot.system;
  const spans: RecordedSpan[] = [];
  const logs: RecordedLine[] = [];

  function log(part: Part, at: number, severity: string, body: string, place?: Place): void {
    if (sends.logs && part.kind === 'service' && at <= plot.end)
      logs.push([at + part.skewMs, part.name, severity, place?.traceId ?? '', place?.spanId ?? '', body]);
  }

  function record(
    part: Part,
    place: Place,
    parent: Place,
    start: number,
    { end, error }: Outcome,
    what: [string, number, Record<string, string>],
  ): void {
    const [name, kind, attributes] = what;
    const ids = [place.traceId, place.spanId, parent.spanId] as const;
    if (end <= plot.end)
      spans.push([
        ...ids,
        part.name,
        name,
        kind,
        start + part.skewMs,
        end - start,
        error ? 1 : 0,
        attributes,
      ]);
  }

  const effectsFor = (endpoint: Endpoint, at: number) =>
    effectsOn(plot, endpoint.part, at).filter(
      (effect) => (effect.endpoint ?? endpoint) === endpoint && dice.chance(effect.share ?? 1),
    );

  function ownTime({ ownMs, sigma }: Endpoint, effects: Effect[], at: number): number {
    let ms = dice.around(ownMs, sigma) * (dice.chance(STALL_SHARE) ? dice.scale(3, 30) : 1);
    for (const effect of effects) {
      const pause = dice.chance(pausedShare(effect, at)) ? effect.leak!.pauseMs : 0;
      ms = ms * (effect.slowsBy ?? 1) + dice.around((effect.addsMs ?? 0) + pause, 0.35);
    }
    return ms;
  }

  function runStages({ part, stages }: Endpoint, start: number, place: Place): Outcome {
    let [end, error]: [number, string | null] = [start, null];
    for (const stage of stages) {
      const at = end;
      for (const { target, isTolerated } of stage.filter(({ chance }) => dice.chance(chance))) {
        const outcome = call(part, target, at, place);
        end = Math.max(end, outcome.end);
        if (!outcome.error) continue;
        const complaint = `could not get ${target.noun}: ${outcome.error}`;
        log(part, outcome.end, isTolerated ? 'WARN' : 'ERROR', complaint, place);
        if (!isTolerated) error = outcome.error;
      }
      if (error) break;
    }
    return { end, error };
  }

  function serve(endpoint: Endpoint, effects: Effect[], start: number, parent: Place): Outcome {
    const { part, noun, name } = endpoint;
    const place = { traceId: parent.traceId, spanId: dice.hex(16) };
    const own = ownTime(endpoint, effects, start);
    const bug = effects.find(({ throws }) => throws)?.throws;
    const thrown =
      bug ?? (dice.chance(endpoint.errorShare) ? `conflict: ${noun} was changed meanwhile` : null);
    const returnsEarly = effects.some((effect) => effect.returnsEarly);
    const midway = start + 0.6 * own;
    log(part, start, 'INFO', `looking up ${noun} ${dice.whole(1, 99_999)}`, place);
    if (dice.chance(0.02)) log(part, start, 'WARN', `cache miss for key ${dice.hex(8)}`, place);

    const below =
      thrown || returnsEarly ? { end: midway, error: thrown } : runStages(endpoint, midway, place);
    const outcome = { end: below.end + 0.4 * own, error: below.error && '500' };
    if (thrown) log(part, midway, 'ERROR', thrown, place);
    if (!outcome.error && !returnsEarly)
      log(part, outcome.end, 'INFO', `${noun} done in ${Math.round(outcome.end - start)} ms`, place);
    const attributes = {
      'http.route': name.split(' ')[1]!,
      'http.response.status_code': outcome.error ?? '200',
    };
    if (part.kind === 'service') record(part, place, parent, start, outcome, [name, SERVER, attributes]);
    return outcome;
  }

  function answerOf(target: Endpoint, start: number, parent: Place): Outcome {
    const { networkMs, timeoutMs } = target.part;
    const effects = effectsFor(target, start);
    const oneWayMs = effects.reduce((sum, effect) => sum + (effect.networkMs ?? 0) / 2, networkMs);
    const timedOut = { end: start + timeoutMs, error: 'timeout' };
    if (effects.some((effect) => isDown(effect, start)))
      return { end: start + 2 * networkMs, error: 'ECONNREFUSED' };
    if (effects.some(({ hangs }) => hangs)) return timedOut;
    const { end, error } = serve(target, effects, start + dice.around(oneWayMs, 0.3), parent);
    const back = end + dice.around(oneWayMs, 0.3);
    return back > timedOut.end ? timedOut : { end: back, error };
  }

  function call(caller: Part, target: Endpoint, start: number, parent: Place): Outcome {
    if (!sends.clientSpans) return answerOf(target, start, parent);
    const place = { traceId: parent.traceId, spanId: dice.hex(16) };
    const outcome = answerOf(target, start, place);
    const name = target.part.kind === 'database' ? target.name : target.name.split(' ')[0]!;
    record(caller, place, parent, start, outcome, [name, CLIENT, clientAttributes(target, outcome.error)]);
    return outcome;
  }

  const [swing, periodMs] = [dice.between(0, 0.25), dice.between(2, 10) * MINUTE];
  const rateAt = (at: number) =>
    plot.perSecond * surgeAt(plot, at) * (1 + swing * Math.sin((2 * Math.PI * at) / periodMs));
  for (let at = plot.start; at < plot.end; at += dice.wait(SECOND / rateAt(at))) {
    const shares = plot.shift && at >= plot.shift.from ? plot.shift.mix : mix;
    const endpoint = services[0]!.endpoints[dice.weighted(shares)]!;
    serve(endpoint, effectsFor(endpoint, at), at, { traceId: dice.hex(32), spanId: '' });
  }
  for (const { part, from, chatter, crashes } of plot.effects) {
    for (let at = from; chatter && at < plot.end; at += dice.wait(chatter.everyMs))
      log(part, at, chatter.severity, `${chatter.text} ${dice.whole(1, 999)}`);
    for (let at = from; crashes && at < plot.end; at += crashes.everyMs)
      log(part, at + crashes.downMs, 'INFO', 'listening on port 8080');
  }
  for (const [at, name, version] of plot.deploys)
    log(
      services.find((part) => part.name === name)!,
      at,
      'INFO',
      `starting version ${version}`,
    );
  return { spans, logs };
}
