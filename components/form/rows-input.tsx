import { useId, useState } from 'react';
import { ErrorList } from './error-list';
import { Checkbox, Select, ValueInput, type ControlProps } from './inputs';
import { AddRowButton, RemoveRowButton } from './list-buttons';
import { completePicks, picksOf, rowParts } from './row-parts';
import { LITERAL_HINT, Unreadable } from './typed-text';
import { entriesOf, errorsWithin, valueAt } from './values';

// A row left empty would look like its example, and do nothing.
const MISSING = new Unreadable('', 'must not be empty');

function Row({ form, field, path, label, onRemove }: ControlProps & { label: string; onRemove: () => void }) {
  const errorId = useId();
  const [picks, setPicks] = useState(() => picksOf(field.children, valueAt(form.values, path)));
  const { flags, subjects, comparisonsFor } = rowParts(field.children);
  const picked = picks.flatMap((name) => field.children.filter((child) => child.name === name));
  const [firstSubject, ...moreSubjects] = picked.filter((child) => subjects.includes(child));
  const errors = errorsWithin(form.errors, path);
  const childAt = (errorField: string) =>
    field.children.find(({ name }) => errorField === [...path, name].join('.'));
  // An error that names no shown input marks them all.
  const isInvalid = (name: string) =>
    errors.some((error) => {
      const named = childAt(error.field)?.name ?? '';
      return named === name || !picks.includes(named);
    });

  function swap(from: string, to: string) {
    const next = completePicks(field.children, picks.with(picks.indexOf(from), to));
    for (const name of picks) if (!next.includes(name)) form.set([...path, name], undefined);
    if (subjects.some(({ name }) => name === to)) form.set([...path, to], MISSING);
    setPicks(next);
  }

  return (
    <div role="group" aria-label={label} className="flex flex-col gap-2 rounded-lg border bg-page p-2">
      {picked.map((child, index) => (
        <div key={index} className="grid gap-2 @sm:grid-cols-[12.5rem_1fr]">
          <Select
            aria-label={child.appliesTo ? 'Comparison' : 'Subject'}
            value={child.name}
            onChange={({ target }) => swap(child.name, target.value)}
          >
            {field.children
              .filter((option) => {
                const offered = (child.appliesTo ? comparisonsFor(picks) : subjects).includes(option);
                return option === child || (offered && !picked.includes(option));
              })
              .map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
          </Select>
          <ValueInput
            key={child.name}
            form={form}
            field={child === firstSubject && moreSubjects.length === 0 ? { ...child, blank: MISSING } : child}
            path={[...path, child.name]}
            aria-label={child.title}
            aria-invalid={isInvalid(child.name)}
            aria-describedby={errors.length > 0 ? errorId : undefined}
          />
        </div>
      ))}
      <ErrorList id={errorId} errors={errors} nameOf={(errorField) => childAt(errorField)?.title} />
      <p className="px-1 text-[13px] text-muted empty:hidden">
        {picked.map((child) => (child.control === 'literal' ? LITERAL_HINT : child.description)).join(' ')}
      </p>
      <div className="-my-1 flex items-center gap-4 pl-1">
        {flags.map((flag) => (
          <Checkbox key={flag.name} form={form} field={flag} path={[...path, flag.name]} />
        ))}
        <span className="ml-auto">
          <RemoveRowButton row={label} onClick={onRemove} />
        </span>
      </div>
    </div>
  );
}

/** A list of objects, each of which sets a few of many fields, such as assertions. */
export function RowsInput({ form, field, path }: ControlProps) {
  const rows = entriesOf(valueAt(form.values, path)).map(([, row]) => row);
  const [keys, setKeys] = useState(() => rows.map((_, index) => index));
  function add() {
    setKeys([...keys, Math.max(0, ...keys) + 1]);
    const [subject] = picksOf(field.children, {});
    form.set(path, [...rows, subject ? { [subject]: MISSING } : {}]);
  }
  function remove(index: number) {
    setKeys(keys.toSpliced(index, 1));
    form.set(path, rows.toSpliced(index, 1));
  }
  return (
    <>
      {keys.map((key, index) => (
        <Row
          key={key}
          form={form}
          field={field}
          path={[...path, index]}
          label={`${field.title} ${index + 1}`}
          onRemove={() => remove(index)}
        />
      ))}
      <ErrorList errors={form.errors.filter((error) => error.field === path.join('.'))} />
      <AddRowButton list={field.title} onClick={add} />
    </>
  );
}
