'use client';

import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { z } from 'zod';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import type { projectFields, projectRow } from '@/lib/access/contracts';

export type ProjectRow = z.infer<typeof projectRow>;

const INPUT = 'h-9 w-full rounded-lg border border-line-strong px-2.5 font-normal max-sm:text-base';
const LABEL = 'flex flex-col gap-1.5 font-medium';

interface ProjectFormProps {
  /** Absent for a new one. */
  project?: ProjectRow;
  /** The projects that a view may cover; absent when it is not a view. */
  candidates?: ProjectRow[];
  submitLabel: string;
  onSubmit: (body: z.input<typeof projectFields>) => Promise<unknown>;
}

export function ProjectForm({ project, candidates, submitLabel, onSubmit }: ProjectFormProps) {
  const save = useMutation({
    mutationFn: (data: FormData) =>
      onSubmit({
        name: data.get('name') as string,
        members: candidates && (data.getAll('members') as string[]),
      }),
  });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(new FormData(event.currentTarget));
      }}
    >
      <label className={LABEL}>
        Name
        <input
          name="name"
          required
          maxLength={64}
          autoComplete="off"
          defaultValue={project?.name}
          className={INPUT}
        />
      </label>
      {candidates && (
        <fieldset className="flex max-h-64 flex-col overflow-y-auto">
          <legend className="mb-1 font-medium">Members</legend>
          {candidates.map(({ id, name }) => (
            <label key={id} className="flex items-center gap-2 py-1.5 wrap-anywhere">
              <input
                type="checkbox"
                name="members"
                value={id}
                defaultChecked={project?.members?.includes(id)}
                className="size-4 shrink-0"
              />
              {name}
            </label>
          ))}
        </fieldset>
      )}
      <ErrorText error={save.error} />
      <Button type="submit" variant="primary" busy={save.isPending} className="self-end">
        {submitLabel}
      </Button>
    </form>
  );
}

export function DeleteProjectForm({ name, onDelete }: { name: string; onDelete: () => Promise<unknown> }) {
  const [typed, setTyped] = useState('');
  const action = useMutation({ mutationFn: onDelete });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        action.mutate();
      }}
    >
      <label className={LABEL}>
        <span className="wrap-anywhere">Type {name} to confirm</span>
        <input
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          autoComplete="off"
          className={INPUT}
        />
      </label>
      <ErrorText error={action.error} />
      <Button
        type="submit"
        variant="danger"
        disabled={typed.trim() !== name}
        busy={action.isPending}
        className="self-end"
      >
        Delete for good
      </Button>
    </form>
  );
}
