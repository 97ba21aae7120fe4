import { choiceField, describeFields, type Field } from '@/components/form/fields';
import { valuesOf, type Values } from '@/components/form/values';
import { checkSchemas } from '@/lib/checks/input';
import { checkKinds, guessKind, suggestNames } from '@/lib/probes/kinds';

const labelOf = (kind: (typeof KINDS)[number]) =>
  kind === 'heartbeat' ? 'Heartbeat' : checkKinds[kind].label;

const KINDS = checkSchemas.map(({ shape }) => shape.kind.value);

const kindField = choiceField(
  'kind',
  KINDS.map((kind) => ({ value: kind, label: labelOf(kind) })),
  { required: false, short: false, placeholder: 'Tell from the address' },
);

/** The fields to show and the body to send, for what has been typed so far. */
export function draftCheck(values: Values, { adding }: { adding: boolean }) {
  const typed = typeof values.target === 'string' ? values.target : '';
  const kind = values.kind ?? guessKind(typed);
  const schema = checkSchemas.find(({ shape }) => shape.kind.value === kind) ?? checkSchemas[0];
  const label = labelOf(schema.shape.kind.value);
  const suggests = adding && 'target' in schema.shape;
  const suggested = suggests ? (suggestNames(typed) ?? { name: label, service: label }) : null;
  const named = (suggestion: string | undefined): Partial<Field> => ({
    short: true,
    ...(suggests && {
      required: false,
      prominent: false,
      placeholder: typed ? suggestion : 'From the address',
    }),
  });
  const guessing = KINDS.length > 1 && !values.kind;
  const own = describeFields(schema, {
    target: { ...(adding && { description: undefined }), ...(guessing && { title: 'URL or host' }) },
    name: named(suggested?.name),
    service: named(suggested?.service),
    everyMs: { prominent: !adding },
    timeoutMs: {},
    method: {},
    retries: {},
  });
  const name = values.name ?? suggested?.name;
  const service = values.service ?? suggested?.service;
  return {
    schema,
    fields: KINDS.length > 1 ? own.toSpliced(own[0]?.name === 'target' ? 1 : 0, 0, kindField) : own,
    body: { ...valuesOf(own, values), kind: schema.shape.kind.value, name, service },
  };
}
