import { attributesField, readAttributes, type Attributes } from './attributes';
import { defineMessage, type Message } from './message';
import type { Wire } from './wire';

const RESOURCE = defineMessage({ attributes: attributesField(1) });
const SCOPE = defineMessage({ name: [1, 'string'] });

/** The three levels of an export have the same tags in every signal. */
const GROUPS = 0x0a;
const HEADER = 0x0a;
const MEMBERS = 0x12;

/** An export request, from the names that a signal gives to its three lists in JSON. */
export function defineExport(resources: string, scopes: string, items: string, item: Message): Message {
  const ofScope = defineMessage({ scope: [1, () => SCOPE], [items]: [2, () => item, 'repeated'] });
  const ofResource = defineMessage({
    resource: [1, () => RESOURCE],
    [scopes]: [2, () => ofScope, 'repeated'],
  });
  return defineMessage({ [resources]: [1, () => ofResource, 'repeated'] });
}

function readScopeName(wire: Wire): string {
  let name = '';
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === SCOPE.tags.name) name = wire.string();
    else wire.pass(tag);
  }
  return name;
}

/** Reads a group's header, and gives the places of its members. */
function readGroup(wire: Wire, readHeader: () => unknown): number[] {
  const members: number[] = [];
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === HEADER) readHeader();
    else if (tag === MEMBERS) members.push(wire.postpone());
    else wire.pass(tag);
  }
  return members;
}

/** `readItem` finds the wire before a metric, a span or a log record. */
export function readExport<Source>(
  wire: Wire,
  sourceOf: (resource: Attributes) => Source,
  readItem: (source: Source, scopeName: string) => void,
): void {
  function readScope(source: Source): void {
    let name = '';
    const items = readGroup(wire, () => (name = readScopeName(wire)));
    wire.revisit(items, () => readItem(source, name));
  }

  function readResource(): void {
    let resource: Attributes = new Map();
    const scopes = readGroup(
      wire,
      () => (resource = readAttributes(wire, wire.enter(), RESOURCE.tags.attributes)),
    );
    if (scopes.length === 0) return;
    const source = sourceOf(resource);
    wire.revisit(scopes, () => readScope(source));
  }

  while (wire.within(wire.len)) {
    const tag = wire.tag();
    if (tag === GROUPS) readResource();
    else wire.pass(tag);
  }
}
