import { Check, ChevronsUpDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { z } from 'zod';
import { Badge } from '@/components/ui/badge';
import type { projectRow } from '@/lib/access/contracts';

interface ProjectSwitcherProps {
  projects: z.infer<typeof projectRow>[];
  current: string;
}

export function ProjectSwitcher({ projects, current }: ProjectSwitcherProps) {
  const name = projects.find(({ id }) => id === current)?.name ?? current;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        aria-label={`Project: ${name}`}
        className="flex h-11 items-center justify-between gap-2 rounded-lg border bg-surface px-2.5 md:h-8.5"
      >
        <span className="truncate">{name}</span>
        <ChevronsUpDown className="size-3.5 shrink-0 text-muted" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="start"
        sideOffset={4}
        className="z-30 max-h-80 w-(--radix-dropdown-menu-trigger-width) overflow-y-auto rounded-lg border bg-surface p-1 shadow-lg outline-none"
      >
        {projects.map((project) => (
          <DropdownMenu.Item key={project.id} asChild>
            {/* A whole page load, so that nothing of the last project lingers. */}
            <a
              href={`/?${new URLSearchParams({ project: project.id })}`}
              className="flex items-center justify-between gap-2 rounded-md px-2 py-2 outline-none data-highlighted:bg-ink/8"
            >
              <span className="mr-auto truncate">{project.name}</span>
              {project.readOnly && <Badge>{project.members ? 'view' : 'read-only'}</Badge>}
              {project.id === current && <Check className="size-4 shrink-0" />}
            </a>
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
