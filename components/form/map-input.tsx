import clsx from 'clsx';
import { useId, useState } from 'react';
import { ErrorList } from './error-list';
import { INPUT_BOX, type ControlProps } from './inputs';
import { AddRowButton, RemoveRowButton } from './list-buttons';
import { readPairs } from './typed-text';
import { entriesOf, errorsWithin, valueAt } from './values';

/** Rows of names and values, such as headers. */
export function MapInput({ form, field, path }: ControlProps) {
  const errorId = useId();
  const errors = errorsWithin(form.errors, path);
  const [pairs, setPairs] = useState(() =>
    entriesOf(valueAt(form.values, path)).map(([name, value]) => ({ name, value: String(value) })),
  );
  function change(next: typeof pairs) {
    setPairs(next);
    form.set(path, readPairs(next));
  }
  const keyOf = (errorField: string) => errorField.slice(path.join('.').length + 1);
  return (
    <>
      {pairs.map((pair, index) => {
        const invalid = errors.some((error) => ['', pair.name.trim()].includes(keyOf(error.field)));
        return (
          <div key={index} className="flex gap-2">
            {(['name', 'value'] as const).map((part) => (
              <input
                key={part}
                aria-label={`${field.title} ${index + 1} ${part}`}
                aria-invalid={invalid}
                aria-describedby={invalid ? errorId : undefined}
                placeholder={part}
                value={pair[part]}
                autoCapitalize="none"
                autoComplete="off"
                spellCheck={false}
                onChange={({ target }) => change(pairs.with(index, { ...pair, [part]: target.value }))}
                className={clsx(INPUT_BOX, 'h-9')}
              />
            ))}
            <RemoveRowButton
              row={`${field.title} ${index + 1}`}
              onClick={() => change(pairs.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <ErrorList id={errorId} errors={errors} nameOf={keyOf} />
      <AddRowButton list={field.title} onClick={() => setPairs([...pairs, { name: '', value: '' }])} />
    </>
  );
}
