import { hash } from 'node:crypto';
import { storable } from '@/lib/platform/database/storable';
import type { Labels } from '@/lib/series/schema';
import { textOf, type Attributes } from '../attributes';
import { serviceOf } from '../service';
import { labelName } from './names';

const IDENTIFYING = ['service.name', 'service.namespace', 'service.instance.id'];
const ENVIRONMENTS = ['deployment.environment.name', 'deployment.environment'];
/** A whole command line must not cost a service its `target_info`. */
const MOST_INFO_LENGTH = 256;

/** What a resource gives to its series. Empty values stand for no label. */
export interface Target {
  /** These tell senders apart, so no attribute may replace them. */
  identity: Labels;
  defaults: Labels;
  /** The further labels of `target_info`. */
  info: Labels;
}

/** Values whose keys give one name are joined, in the order of their keys. */
export function labelsOf(attributes: Attributes): Labels {
  const labels = new Map<string, string>();
  for (const key of [...attributes.keys()].sort()) {
    const [name, value] = [labelName(key), textOf(attributes.get(key))];
    if (name && value) labels.set(name, labels.has(name) ? `${labels.get(name)};${value}` : value);
  }
  return Object.fromEntries(labels);
}

/** Adds labels of kogut's own making. One that is in their way is kept under another name, as in a scrape. */
export function withOwnLabels(given: Labels, own: Labels): Labels {
  const labels = new Map(Object.entries(given));
  for (const [name, value] of Object.entries(own)) {
    const displaced = labels.get(name);
    if (value && displaced && displaced !== value) {
      let free = `exported_${name}`;
      while (labels.has(free)) free = `exported_${free}`;
      labels.set(free, displaced);
    }
    if (value) labels.set(name, value);
  }
  return Object.fromEntries([...labels].filter(([, value]) => value));
}

const without = (attributes: Attributes, keys: string[]): Attributes =>
  new Map([...attributes].filter(([key]) => !keys.includes(key)));

/** Without an id, two processes of one service would write over each other. */
function instanceFrom(others: Attributes): string {
  const labels = labelsOf(without(others, ENVIRONMENTS));
  if (Object.keys(labels).length === 0) return '';
  const digest = hash('sha256', JSON.stringify(labels)).slice(0, 12);
  return labels.host_name ? `${labels.host_name}-${digest}` : digest;
}

const abridged = (value: string) => storable(value, MOST_INFO_LENGTH).replaceAll('\uFFFD', '?');

export function targetOf(resource: Attributes): Target {
  const { name, namespace, instanceId, environment } = serviceOf(resource);
  const others = without(resource, IDENTIFYING);
  const info = Object.entries(labelsOf(others));
  return {
    identity: {
      job: name && namespace ? `${namespace}/${name}` : name,
      instance: instanceId || instanceFrom(others),
    },
    defaults: {
      service_name: name,
      service_namespace: namespace,
      deployment_environment_name: environment,
    },
    info: Object.fromEntries(info.map(([label, value]) => [label, abridged(value)])),
  };
}
