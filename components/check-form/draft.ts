import { choiceField, describeFields, type Field } from '@/components/form/fields';
import { valuesOf, type Values } from '@/components/form/values';
import { checkSchemas } from '@/lib/checks/input';
import { checkKinds, guessKind, suggestNames } from '@/lib/probes/kinds';

const KINDS = checkSchemas.map(({ shape }) => shape.kind.value).filter((kind) => kind !== 'heartbeat');

const kindField = choiceField(
  'kind',
  KINDS.map((kind) => ({ value: kind, label: checkKinds[kind].label })),
  { required: false, short: false, placeholder: 'Tell from the address' },
);

/** Leaves out the conditions that were typed for another kind, which the form no longer shows. */
function assertionsFor(fields: Field[], { expect }: Values): Values[] | undefined {
  const conditions = fields.find(({ name }) => name === 'expect')?.children;
  if (!conditions || !Array.isArray(expect)) return undefined;
  return expect.map((assertion: Values) => valuesOf(conditions, assertion));
}

/** The fields to show and the body to send, for what has been typed so far. */
export function draftCheck(values: Values, { adding, hosts = [] }: { adding: boolean; hosts?: string[] }) {
  const typed = typeof values.target === 'string' ? values.target : '';
  const kind = KINDS.find((known) => known === values.kind) ?? guessKind(typed) ?? 'http';
  const schema = checkSchemas.find(({ shape }) => shape.kind.value === kind) ?? checkSchemas[0];
  const { label } = checkKinds[kind];
  const suggests = adding && 'target' in schema.shape;
  const suggested = suggests ? (suggestNames(typed, kind) ?? { name: label, service: label }) : null;
  const named = (suggestion: string | undefined): Partial<Field> => ({
    short: true,
    ...(suggests && {
      required: false,
      prominent: false,
      placeholder: typed ? suggestion : 'From the address',
    }),
  });
  const guessing = KINDS.length > 1 && !values.kind;
  // A host that was removed stays on offer to the check that names it.
  const origins = [...new Set(typeof values.from === 'string' ? [...hosts, values.from] : hosts)];
  const own = describeFields(schema, {
    target: { ...(adding && { description: undefined }), ...(guessing && { title: 'URL or host' }) },
    name: named(suggested?.name),
    service: named(suggested?.service),
    everyMs: { prominent: !adding },
    from: {
      control: 'choice',
      choices: origins.map((host) => ({ value: host, label: host })),
      prominent: true,
    },
    timeoutMs: {},
    method: {},
    retries: {},
  }).filter(({ name }) => (name === 'from' ? origins.length > 0 : kind !== 'domain' || name !== 'expect'));
  const chooser = {
    ...kindField,
    ...(guessing && guessKind(typed) && { placeholder: `Looks like: ${label}` }),
  };
  const name = values.name ?? suggested?.name;
  const service = values.service ?? suggested?.service;
  return {
    schema,
    fields: KINDS.length > 1 ? own.toSpliced(own[0]?.name === 'target' ? 1 : 0, 0, chooser) : own,
    body: {
      ...valuesOf(own, values),
      expect: assertionsFor(own, values),
      kind: schema.shape.kind.value,
      name,
      service,
    },
  };
}
