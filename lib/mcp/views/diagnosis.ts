import type { Cause, Diagnosis, Evidence } from '@/lib/incidents/cause';
import { showTime, showWindow } from '../arguments';
import { nodeId } from '../ids';
import { lean, rounded, summarize } from '../size';
import type { IdOf } from './application-ids';
import { showText } from './text';

const MOST_EVIDENCE = { leading: 5, other: 2 };
const MOST_RULED_OUT = 8;
const MOST_UNAFFECTED = 15;
const LONGEST_PROSE = 8000;

type OwnIdOf = (name: string) => string;

/** A link into the panel, as the arguments of `get_trace` or `query_logs`. */
function argumentsOf({ link }: Evidence, idOf: OwnIdOf) {
  const [path = '', query] = link?.path.split('?') ?? [];
  const filters = new URLSearchParams(path === '/explore/logs' ? query : '');
  const service = filters.get('service');
  return {
    trace_id: /^\/explore\/traces\/(\w+)$/.exec(path)?.[1],
    log_pattern: filters.get('pattern'),
    app_id: service && idOf(service),
  };
}

function showCause(cause: Cause, leads: boolean, project: string, idOf: OwnIdOf) {
  const { service, host, kind, score, title } = cause;
  const evidence = cause.evidence.slice(0, leads ? MOST_EVIDENCE.leading : MOST_EVIDENCE.other);
  return {
    application_id: service && idOf(service),
    ...(host && { node_id: nodeId({ project, name: host }) }),
    kind,
    score: rounded(score, 2),
    title: showText(title),
    evidence: evidence.map((each) =>
      lean({
        text: showText(each.text),
        ...argumentsOf(each, idOf),
        sparkline: leads ? summarize(each.sparkline ?? [])?.sparkline : null,
      }),
    ),
  };
}

function showPropagation({ nodes, edges }: Diagnosis['propagation'], idOf: OwnIdOf) {
  const names = new Map(nodes.map(({ serviceId, service }) => [serviceId, service]));
  const callsOf = (id: string, affected: boolean) =>
    edges
      .filter((edge) => edge.fromId === id && edge.affected === affected)
      .map(({ toId }) => names.get(toId));
  const isHit = ({ role }: (typeof nodes)[number]) => role !== 'normal';
  const shown = [...nodes.filter(isHit), ...nodes.filter((node) => !isHit(node)).slice(0, MOST_UNAFFECTED)];
  return shown.map(({ serviceId, service, role, note }) =>
    lean({
      application_id: idOf(service),
      role,
      note: note === role ? null : showText(note),
      troubled_calls: callsOf(serviceId, true),
      normal_calls: callsOf(serviceId, false),
    }),
  );
}

export const DIAGNOSIS_TEXTS = [
  'root_cause',
  'immediate_fixes',
  'explanation',
  'causes',
  'prose',
  'symptom',
  'ruled_out',
];

/** The same in `investigate_anomaly` and as an incident's `rca`. */
export function showDiagnosis(diagnosis: Diagnosis, project: string, anyIdOf: IdOf) {
  const { symptom, prose } = diagnosis;
  const idOf = (name: string) => anyIdOf(project, name);
  return {
    root_cause: showText(diagnosis.rootCause),
    confidence: diagnosis.confidence,
    causes: diagnosis.causes.map((cause, place) => showCause(cause, place === 0, project, idOf)),
    immediate_fixes: diagnosis.fixes.map((fix) => showText(fix)),
    explanation: showText(diagnosis.explanation, LONGEST_PROSE),
    propagation_map: showPropagation(diagnosis.propagation, idOf),
    ...lean({
      prose: prose && { text: showText(prose.text, LONGEST_PROSE), model: prose.model },
      symptom: symptom && { text: showText(symptom.text), began: showTime(symptom.began) },
      ruled_out: diagnosis.ruledOut.slice(0, MOST_RULED_OUT).map((text) => showText(text)),
      blind_spots: diagnosis.blindSpots,
    }),
    examined: showWindow(diagnosis.examined),
    made_at: showTime(diagnosis.madeAt),
  };
}
