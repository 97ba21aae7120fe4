import { BlockList, isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import type { TargetLimit } from '@/lib/probes/dial/guard';

interface TargetRule {
  /** A name, `*.domain` or `*`; or else a range of addresses. */
  place: string | BlockList;
  ports: { from: number; to: number } | null;
}

const WITH_PORT = /^(\[.+\](?:\/\d+)?|[^:]+|.+\/\d+):(\d+)(?:-(\d+))?$/;
const NAME = /^(\*\.)?([\w-]+\.)*[\w-]*[a-z_][\w-]*$/;

const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');
const withoutRoot = (name: string) => name.toLowerCase().replace(/\.$/, '');

function readPlace(text: string): TargetRule['place'] | null {
  if (text === '*') return text;
  const [, address = '', bits] = /^\[?([^/\]%]+)\]?(?:\/(\d+))?\]?$/.exec(text) ?? [];
  if (!isIP(address)) {
    const name = /[/:?#\\]/.test(text) ? '' : withoutRoot(domainToASCII(text));
    return NAME.test(name) ? name : null;
  }
  const allBits = isIP(address) === 6 ? 128 : 32;
  if (Number(bits) > allBits) return null;
  const range = new BlockList();
  range.addSubnet(address, Number(bits ?? allBits), familyOf(address));
  return range;
}

/** Reads one entry of `check_targets`, or returns null. */
export function readTargetRule(text: string): TargetRule | null {
  const [, where = text, first, last = first] = WITH_PORT.exec(text) ?? [];
  const place = readPlace(where);
  const ports = first ? { from: Number(first), to: Number(last) } : null;
  if (!place || (ports && !(ports.from >= 1 && ports.from <= ports.to && ports.to <= 65_535))) return null;
  return { place, ports };
}

function namesHost({ place }: TargetRule, host: string): boolean {
  if (typeof place !== 'string') return false;
  const name = withoutRoot(host);
  return place === '*' || place === name || (place.startsWith('*.') && name.endsWith(place.slice(1)));
}

export function limitTo(targets: string[]): TargetLimit {
  const rules = targets.flatMap((text) => readTargetRule(text) ?? []);
  const rulesFor = (port: number | null) =>
    rules.filter(({ ports }) => !ports || (port !== null && ports.from <= port && port <= ports.to));
  return {
    mayLookUp: (host, port) =>
      rulesFor(port).some((rule) => rule.place instanceof BlockList || namesHost(rule, host)),
    allows: (host, address, port) =>
      rulesFor(port).some((rule) =>
        rule.place instanceof BlockList
          ? address !== null && rule.place.check(address, familyOf(address))
          : namesHost(rule, host),
      ),
  };
}
