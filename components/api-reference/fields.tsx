import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { Segmented } from '@/components/ui/segmented';
import { Prose } from '@/components/ui/prose';
import { formsOf, labelOf, limitsOf, objectsOf, typeOf, type Schema } from './schema';

interface FieldProps {
  name: string;
  schema: Schema;
  /** Such as "required". */
  note?: string;
}

export function Field({ name, schema, note }: FieldProps) {
  const [isOpen, setOpen] = useState(false);
  const { description, title } = formsOf(schema)[0] ?? {};
  const meaning = description ?? (title?.toLowerCase() === name ? undefined : title);
  const limits = limitsOf(schema);
  return (
    <li className="border-t py-1.5 first:border-t-0">
      <div className="grid gap-x-4 sm:grid-cols-[13rem_1fr]">
        <div className="flex flex-wrap content-start items-baseline gap-x-2">
          {objectsOf(schema).length > 0 ? (
            <button
              type="button"
              aria-expanded={isOpen}
              onClick={() => setOpen(!isOpen)}
              className="flex items-center gap-0.5 font-mono text-[13px] text-link wrap-anywhere"
            >
              {name}
              <ChevronRight className={clsx('size-3.5 shrink-0', isOpen && 'rotate-90')} />
            </button>
          ) : (
            <span className="font-mono text-[13px] wrap-anywhere">{name}</span>
          )}
          {note && <span className="text-xs text-muted">{note}</span>}
        </div>
        <div className="min-w-0 wrap-anywhere">
          <p className="text-muted">
            <span className="font-mono text-xs">{typeOf(schema)}</span>
            {limits && <span className="text-xs"> · {limits}</span>}
          </p>
          {meaning && (
            <p>
              <Prose text={meaning} />
            </p>
          )}
        </div>
      </div>
      {isOpen && (
        <div className="mt-1.5 border-l-2 pl-3">
          <Fields label={name} schema={schema} />
        </div>
      )}
    </li>
  );
}

/** A value's fields, with a choice among its forms when it has several. */
export function Fields({ label, schema }: { label: string; schema: Schema }) {
  const [chosen, setChosen] = useState('0');
  const objects = objectsOf(schema);
  const shown = objects[Number(chosen)];
  if (!shown) return <p className="font-mono text-xs text-muted">{typeOf(schema)}</p>;
  const options = objects.map((object, index) => ({
    value: String(index),
    label: labelOf(object) ?? `Form ${index + 1}`,
  }));
  return (
    <div className="flex flex-col items-start gap-1.5">
      {objects.length > 1 && (
        <Segmented label={`Forms of ${label}`} options={options} value={chosen} onChange={setChosen} />
      )}
      <ul key={chosen} aria-label={`Fields of ${label}`} className="w-full">
        {Object.entries(shown.properties ?? {}).map(([name, field]) => (
          <Field
            key={name}
            name={name}
            schema={field}
            note={shown.required?.includes(name) ? undefined : 'optional'}
          />
        ))}
      </ul>
    </div>
  );
}
