import clsx from 'clsx';
import { useId } from 'react';
import { ErrorList } from './error-list';
import type { Control, Field } from './fields';
import { Checkbox, ValueInput, type ControlProps } from './inputs';
import { MapInput } from './map-input';
import { RowsInput } from './rows-input';
import { SecretInput } from './secret-input';
import { LITERAL_HINT } from './typed-text';
import type { FormState } from './use-form';
import { errorsWithin, type Path } from './values';

const SHORT: Control[] = ['number', 'duration', 'choice'];
const HINTS: Partial<Record<Control, string>> = {
  list: 'Separate several with commas.',
  literal: LITERAL_HINT,
};
const COMPOUNDS = { map: MapInput, rows: RowsInput, group: GroupInput };

function GroupInput({ form, field, path }: ControlProps) {
  return (
    <div className="flex flex-col gap-2 rounded-lg border p-3">
      <FieldGrid form={form} fields={field.children} path={path} />
      <ErrorList errors={form.errors.filter((error) => error.field === path.join('.'))} />
    </div>
  );
}

function LabelledInput(props: ControlProps) {
  const { form, field, path } = props;
  const id = useId();
  const errors = errorsWithin(form.errors, path);
  const hint = [field.description, HINTS[field.control]].filter(Boolean).join(' ');
  const checkbox = field.control === 'checkbox';
  const Input = checkbox ? Checkbox : field.stored ? SecretInput : ValueInput;
  return (
    <div className="flex flex-col gap-1.5">
      {!checkbox && (
        <label htmlFor={id} className="w-fit font-medium">
          {field.title}
        </label>
      )}
      <Input
        {...props}
        id={id}
        aria-required={field.required || undefined}
        aria-invalid={errors.length > 0 || undefined}
        aria-describedby={errors.length > 0 || hint ? `${id}-note` : undefined}
      />
      <div
        id={`${id}-note`}
        className={clsx('text-[13px] text-muted wrap-anywhere empty:hidden', checkbox && '-mt-1 pl-6')}
      >
        {errors.length > 0 ? <ErrorList errors={errors} /> : hint}
      </div>
    </div>
  );
}

function FieldView(props: ControlProps) {
  const { control, title, description } = props.field;
  if (control !== 'map' && control !== 'rows' && control !== 'group') return <LabelledInput {...props} />;
  const Compound = COMPOUNDS[control];
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 font-medium">{title}</legend>
      {description && <p className="-mt-1 text-[13px] text-muted">{description}</p>}
      <Compound {...props} />
    </fieldset>
  );
}

export function FieldGrid({ form, fields, path }: { form: FormState; fields: Field[]; path: Path }) {
  return (
    <div className="grid grid-cols-1 gap-4 @sm:grid-cols-2">
      {fields.map((field) => (
        <div
          key={field.name}
          className={clsx(!(field.short ?? SHORT.includes(field.control)) && 'col-span-full')}
        >
          <FieldView form={form} field={field} path={[...path, field.name]} />
        </div>
      ))}
    </div>
  );
}
