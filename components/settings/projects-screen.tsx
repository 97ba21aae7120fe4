'use client';

import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { useCan, useViewer } from '@/components/data/viewer';
import { SchemaForm } from '@/components/form/schema-form';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { countOf } from '@/components/ui/format-number';
import { PageHeader } from '@/components/ui/page-header';
import { createProject, listProjects } from '@/lib/access/contracts';
import { AddDialog } from './add-dialog';
import { Item, ItemList } from './item-list';

function CreateProjectButton() {
  const create = useWrite(createProject);
  return (
    <AddDialog label="Create project" title="Create a project">
      {(close) => (
        <SchemaForm
          schema={createProject.body}
          overrides={{ name: { placeholder: 'staging' } }}
          submitLabel="Create project"
          onSubmit={(body) => create.mutateAsync({ body }).then(close)}
        />
      )}
    </AddDialog>
  );
}

function OpenButton({ id, name }: { id: string; name: string }) {
  // A full load, since everything on the screen belongs to one project.
  return (
    <Button asChild size="sm" aria-label={`Open ${name}`}>
      <a href={`/?${new URLSearchParams({ project: id })}`}>Open</a>
    </Button>
  );
}

export function ProjectsScreen() {
  const { projects } = useRead(listProjects, {}).data;
  const current = useViewer()?.project;
  const admin = useCan('admin');
  return (
    <>
      <PageHeader
        title={
          projects.length === 1
            ? 'Everything is in one project'
            : `You have ${countOf(projects.length, 'project')}`
        }
        description="Each project has its own services, incidents and channels."
        actions={admin && <CreateProjectButton />}
      />
      <ItemList label="Projects">
        {projects.map(({ id, name }) => (
          <Item
            key={id}
            name={name}
            badges={id === current && <Badge>open now</Badge>}
            actions={id !== current && <OpenButton id={id} name={name} />}
          >
            <p>
              In the API: <code className="whitespace-nowrap">?project={id}</code>
            </p>
          </Item>
        ))}
      </ItemList>
    </>
  );
}
