import type { NameService } from '@/lib/services/names';
import type { Frame } from '../contracts';
import { divideTime } from './own-time';
import { descend, type SpanNode } from './tree';

/** What lies deeper, or is too thin to be among the widest, counts as its parent's own time. */
const MOST_DEPTH = 40;
const MOST_FRAMES = 500;

const SETS = ['band', 'rest'] as const;
type Times = Record<(typeof SETS)[number], number>;

/** The spans of all traces that were reached by the same chain of calls. */
interface Call {
  serviceId: string;
  endpoint: string;
  depth: number;
  parent: Call | null;
  children: Call[];
  byName: Map<string, Call>;
  total: Times;
  own: Times;
}

function newCall(serviceId: string, endpoint: string, parent: Call | null): Call {
  const depth = parent ? parent.depth + 1 : -1;
  const times = { total: { band: 0, rest: 0 }, own: { band: 0, rest: 0 } };
  return { serviceId, endpoint, depth, parent, children: [], byName: new Map(), ...times };
}

function callUnder(parent: Call, { span: { serviceId, endpoint } }: SpanNode): Call {
  if (parent.depth >= MOST_DEPTH) return parent;
  const name = `${serviceId} ${endpoint}`;
  let call = parent.byName.get(name);
  if (!call) {
    call = newCall(serviceId, endpoint, parent);
    parent.byName.set(name, call);
    parent.children.push(call);
  }
  return call;
}

const widthOf = ({ total }: Call) => Math.max(total.band, total.rest);
const toMicros = (ms: number) => Math.max(0, Math.round(ms * 1000) / 1000);

/** Each set is a list of traces, and each trace the requests of it that count. */
export function drawFlamegraph(sets: Record<keyof Times, SpanNode[][]>, nameOf: NameService) {
  const top = newCall('', '', null);
  for (const set of SETS) {
    for (const request of sets[set].flat()) {
      const calls = new Map<SpanNode | null, Call>();
      for (const { node, ownMs } of divideTime(request)) {
        const call = callUnder(calls.get(node.parent) ?? top, node);
        calls.set(node, call);
        call.total[set] += ownMs / sets[set].length;
      }
    }
  }
  const all = [...descend(top.children)];
  for (const { parent, total } of all.toReversed()) for (const set of SETS) parent!.total[set] += total[set];
  // No call is wider than its parent, which the stable sort keeps before it.
  const kept = new Set(all.toSorted((a, b) => widthOf(b) - widthOf(a)).slice(0, MOST_FRAMES));
  for (const call of [top, ...kept]) {
    call.children = call.children
      .filter((child) => kept.has(child))
      .sort((a, b) => b.total.band - a.total.band);
    for (const set of SETS)
      call.own[set] = call.children.reduce((ms, { total }) => ms - total[set], call.total[set]);
  }
  const frames = [...descend(top.children)].map(({ serviceId, endpoint, depth, total, own }): Frame => ({
    ...nameOf(serviceId),
    endpoint,
    depth,
    bandMs: toMicros(total.band),
    restMs: toMicros(total.rest),
    bandSelfMs: toMicros(own.band),
    restSelfMs: toMicros(own.rest),
  }));
  return { frames, bandMs: toMicros(top.total.band), restMs: toMicros(top.total.rest) };
}
