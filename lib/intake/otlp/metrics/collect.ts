import { hash } from 'node:crypto';
import { Problem } from '@/lib/platform/http/problem';
import type { Metadata } from '@/lib/series/metadata';
import type { Labels } from '@/lib/series/schema';
import { quoted } from '@/lib/series/vet';
import { readAttributes, type Attributes } from '../attributes';
import { readExport } from '../envelope';
import { Refusals } from '../refusals';
import { decoding, type Wire } from '../wire';
import { labelsOf, targetOf, withOwnLabels, type Target } from './labels';
import { translateName, typeOf } from './names';
import { readMetric, type Metric } from './read-metric';
import { Point, readPoint } from './read-point';
import { GAUGE, SPREADS, type Member } from './spread';

/** Samples, metrics, refused points and resources together. The Collector sends 8,192 points at once. */
const MOST_ITEMS = 1_000_000;

interface Source extends Target {
  resource: Attributes;
  digest: string;
  /** The time of its newest point. */
  newest: number;
}

/** What the points of one metric share. */
interface Family {
  /** As it was sent, for messages. */
  sentName: string;
  name: string;
  isDelta: boolean;
  source: Source;
  defaults: Labels;
}

/** A point whose samples are those from `first` up to but without `end`. */
export interface Collected {
  family: Family;
  point: Point;
  first: number;
  end: number;
}

const digestOf = (text: string) => hash('sha256', text, 'base64').slice(0, 20);

/** The samples of one request. */
export class Collection {
  readonly points: Collected[] = [];
  /** For each sample: a text that stands for its labels, its member and its value. */
  readonly keys: string[] = [];
  readonly members: Member[] = [];
  readonly values: number[] = [];
  readonly metadata = new Map<string, Metadata>();
  readonly refusals = new Refusals();
  private readonly sources: Source[] = [];
  private items = 0;
  private places?: Map<string, [Collected, Member]>;

  /** `checkTime` says what is wrong with a time, if anything is. */
  constructor(
    private readonly bytes: Buffer,
    private readonly checkTime: (time: number) => string | undefined,
  ) {
    decoding(bytes, (wire) =>
      readExport(
        wire,
        (resource) => this.addSource(resource),
        (source, scopeName) => this.addMetric(wire, source, scopeName),
      ),
    );
    for (const source of this.sources) this.addTargetInfo(source);
  }

  labelsOf(key: string): Labels {
    const [{ family, point }, member] = (this.places ??= this.indexKeys()).get(key)!;
    const attributes = decoding(this.bytes, (wire) => {
      wire.pos = point.attributesFrom;
      return readAttributes(wire, point.attributesTo, point.attributesTag);
    });
    const own = { __name__: family.name + member.suffix, ...family.source.identity, ...member.labels };
    return withOwnLabels({ ...family.defaults, ...labelsOf(attributes) }, own);
  }

  refuse(metricName: string, reason: string, points = 1): void {
    this.refusals.add(points, [`metric ${quoted(metricName)}: ${reason}`]);
  }

  private indexKeys() {
    const places = new Map<string, [Collected, Member]>();
    for (const collected of this.points) {
      for (let i = collected.first; i < collected.end; i++)
        places.set(this.keys[i]!, [collected, this.members[i]!]);
    }
    return places;
  }

  private countItem(): void {
    if (++this.items > MOST_ITEMS) throw new Problem(413, `a request may hold at most ${MOST_ITEMS} samples`);
  }

  private addSample(key: string, member: Member, value: number): void {
    this.countItem();
    this.keys.push(key);
    this.members.push(member);
    this.values.push(value);
  }

  private addSource(resource: Attributes): Source {
    this.countItem();
    const target = targetOf(resource);
    const source = { ...target, resource, digest: digestOf(JSON.stringify(target)), newest: 0 };
    this.sources.push(source);
    return source;
  }

  private addMetric(wire: Wire, source: Source, scopeName: string): void {
    this.countItem();
    const metric = readMetric(wire);
    if (metric.points.length === 0) return;
    const { name, unit } = translateName(metric);
    if (!name || !metric.temporality) {
      const reason = name ? 'its temporality must be delta or cumulative' : 'its name has no letter or digit';
      return this.refuse(metric.name, reason, metric.points.length);
    }
    this.metadata.set(name, { name, type: typeOf(metric), help: metric.description, unit });
    // Two libraries may well report the same metric with the same attributes.
    const defaults = { ...source.defaults, otel_scope_name: scopeName };
    const isDelta = metric.temporality === 'delta';
    this.addPoints(wire, metric, { sentName: metric.name, name, isDelta, source, defaults });
  }

  private addPoints(wire: Wire, metric: Metric, family: Family): void {
    const { name, source, defaults } = family;
    const digest = digestOf(`${source.digest} ${metric.kind} ${name} ${defaults.otel_scope_name}`);
    const spread = SPREADS[metric.kind](metric);
    let attributes = '';
    const add = (member: Member, value: number) =>
      this.addSample(digest + member.key + attributes, member, value);
    wire.revisit(metric.points, () => {
      const point = readPoint(wire, metric.kind);
      const first = this.keys.length;
      attributes = this.bytes.toString('latin1', point.attributesFrom, point.attributesTo);
      const fault = this.checkTime(point.time) ?? spread(point, add);
      if (fault) {
        this.countItem();
        return this.refuse(metric.name, fault);
      }
      this.points.push({ family, point, first, end: this.keys.length });
      source.newest = Math.max(source.newest, point.time);
    });
  }

  private addTargetInfo(source: Source): void {
    if (!source.newest || Object.keys(source.info).length === 0) return;
    const name = 'target_info';
    const family = {
      sentName: name,
      name,
      isDelta: false,
      source,
      defaults: { ...source.info, ...source.defaults },
    };
    const point = Object.assign(new Point(0), { time: source.newest });
    this.points.push({ family, point, first: this.keys.length, end: this.keys.length + 1 });
    this.addSample(source.digest, GAUGE, 1);
    this.metadata.set(name, { name, type: 'gauge', help: 'The attributes of a resource', unit: '' });
  }
}
