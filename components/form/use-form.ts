import { useState } from 'react';
import type { z } from 'zod';
import type { FieldError } from '@/lib/platform/http/problem';
import { ApiError } from '@/lib/platform/operations/client';
import { errorsIn, isWithin, withValueAt, type Path, type Values } from './values';

export interface FormState {
  initial: Values;
  values: Values;
  /** An error of the whole form has the field `''`. */
  errors: FieldError[];
  /** How often it was refused, so that each refusal can move the focus. */
  refusals: number;
  pending: boolean;
  set: (path: Path, value: unknown) => void;
  refuse: (errors: FieldError[]) => void;
  /** Sends a body that the schema accepts; a refusal, here or by the server, becomes `errors`. */
  attempt: <Schema extends z.ZodType>(
    schema: Schema,
    body: Values,
    send: (body: z.input<Schema>) => Promise<unknown>,
  ) => Promise<void>;
}

function errorsOf(failure: unknown): FieldError[] {
  const byField = failure instanceof ApiError ? failure.problem.errors : undefined;
  return byField ?? [{ field: '', message: failure instanceof Error ? failure.message : String(failure) }];
}

export function useForm(start: Values = {}): FormState {
  const [initial] = useState(start);
  const [values, setValues] = useState(initial);
  const [errors, setErrors] = useState<FieldError[]>([]);
  const [refusals, setRefusals] = useState(0);
  const [pending, setPending] = useState(false);

  function set(path: Path, value: unknown) {
    const changed = path.join('.');
    setValues((current) => withValueAt(current, path, value) as Values);
    // Another kind has other fields, so none of the errors still holds.
    const outdated = ({ field }: FieldError) =>
      changed === 'kind' || isWithin(field, changed) || isWithin(changed, field);
    setErrors((current) => current.filter((error) => !outdated(error)));
  }

  function refuse(found: FieldError[]) {
    setErrors(found);
    setRefusals((count) => count + 1);
  }

  const attempt: FormState['attempt'] = async (schema, body, send) => {
    if (pending) return;
    const found = errorsIn(schema, body);
    if (found.length > 0) return refuse(found);
    setErrors([]);
    setPending(true);
    try {
      await send(body as z.input<typeof schema>);
    } catch (failure) {
      refuse(errorsOf(failure));
    } finally {
      setPending(false);
    }
  };

  return { initial, values, errors, refusals, pending, set, refuse, attempt };
}
