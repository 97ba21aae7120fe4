'use client';

import { Trash2 } from 'lucide-react';
import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { useCan, useViewer } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { countOf } from '@/components/ui/format-number';
import { LockedNotice } from '@/components/ui/locked-notice';
import { PageHeader } from '@/components/ui/page-header';
import {
  changeProject,
  createProject,
  DEFAULT_PROJECT_ID,
  deleteProject,
  listProjects,
} from '@/lib/access/contracts';
import { AddDialog } from './add-dialog';
import { Item, ItemList } from './item-list';
import { DeleteProjectForm, ProjectForm, type ProjectRow } from './project-form';

const LOST_WITH_PROJECT =
  'Its checks, hosts, sites, channels, rules and tokens go, with all of their history: incidents, page views, traces, logs and metrics. Accounts limited to it lose it. This cannot be undone.';
const LOST_WITH_VIEW = 'Its members stay as they are. Its tokens go, and accounts limited to it lose it.';

function CreateButtons({ candidates }: { candidates: ProjectRow[] }) {
  const create = useWrite(createProject);
  return (
    <>
      {candidates.length > 1 && (
        <FormDialog
          trigger={<Button>Create view</Button>}
          title="Create a view"
          description="A view shows several projects together, read-only."
        >
          {(close) => (
            <ProjectForm
              candidates={candidates}
              submitLabel="Create view"
              onSubmit={(body) => create.mutateAsync({ body }).then(close)}
            />
          )}
        </FormDialog>
      )}
      <AddDialog label="Create project" title="Create a project">
        {(close) => (
          <ProjectForm
            submitLabel="Create project"
            onSubmit={(body) => create.mutateAsync({ body }).then(close)}
          />
        )}
      </AddDialog>
    </>
  );
}

function ChangeButton({ project, candidates }: { project: ProjectRow; candidates: ProjectRow[] }) {
  const change = useWrite(changeProject);
  const { id, name, members } = project;
  const verb = members ? 'Change' : 'Rename';
  const trigger = (
    <Button size="sm" aria-label={`${verb} ${name}`}>
      {verb}
    </Button>
  );
  return (
    <FormDialog
      trigger={trigger}
      title={`${verb} ${name}`}
      description="Programs that choose it by its name, not its id, need the new name."
    >
      {(close) => (
        <ProjectForm
          project={project}
          candidates={members ? candidates : undefined}
          submitLabel="Save"
          onSubmit={(body) => change.mutateAsync({ params: { id }, body }).then(close)}
        />
      )}
    </FormDialog>
  );
}

function DeleteProjectButton({ project: { id, name, members } }: { project: ProjectRow }) {
  const remove = useWrite(deleteProject);
  const trigger = (
    <Button size="sm" aria-label={`Delete ${name}`} title="Delete">
      <Trash2 />
    </Button>
  );
  return (
    <FormDialog
      trigger={trigger}
      title={`Delete ${name}?`}
      description={members ? LOST_WITH_VIEW : LOST_WITH_PROJECT}
    >
      {() => <DeleteProjectForm name={name} onDelete={() => remove.mutateAsync({ params: { id } })} />}
    </FormDialog>
  );
}

function OpenButton({ project: { id, name } }: { project: ProjectRow }) {
  // A full load, since everything on the screen belongs to one project.
  return (
    <Button asChild size="sm" aria-label={`Open ${name}`}>
      <a href={`/?${new URLSearchParams({ project: id })}`}>Open</a>
    </Button>
  );
}

export function ProjectsScreen() {
  const { projects } = useRead(listProjects, {}).data;
  const viewer = useViewer();
  const current = viewer?.view?.id ?? viewer?.project;
  const admin = useCan('admin', { instanceWide: true });
  const candidates = projects.filter(({ members }) => !members);
  const namesOf = (ids: string[]) =>
    projects.flatMap(({ id, name }) => (ids.includes(id) ? [name] : [])).join(', ');
  return (
    <>
      <PageHeader
        title={
          projects.length === 1
            ? 'Everything is in one project'
            : `You have ${countOf(projects.length, 'project')}`
        }
        description="Each project has its own services, incidents and channels."
        actions={admin && <CreateButtons candidates={candidates} />}
      />
      <ItemList label="Projects">
        {projects.map((project) => {
          const { id, name, members, managed } = project;
          const isEditable = admin && !managed;
          return (
            <Item
              key={id}
              name={name}
              badges={
                <>
                  {members && <Badge>view</Badge>}
                  {id === current && <Badge>open now</Badge>}
                </>
              }
              actions={
                <>
                  {id !== current && <OpenButton project={project} />}
                  {isEditable && <ChangeButton project={project} candidates={candidates} />}
                  {isEditable && id !== DEFAULT_PROJECT_ID && <DeleteProjectButton project={project} />}
                </>
              }
            >
              {members && <p>{members.length > 0 ? `Shows ${namesOf(members)}` : 'Has no members left'}</p>}
              <p>
                In the API: <code className="whitespace-nowrap">?project={id}</code>
              </p>
              {admin && managed && <LockedNotice what="project" />}
            </Item>
          );
        })}
      </ItemList>
    </>
  );
}
