import { notFound } from 'next/navigation';
import type { PageProps } from '@/components/data/page-query';
import { withQuery } from '@/components/data/paths';
import { visitedProject } from '@/components/data/visit';
import { Card } from '@/components/ui/card';
import { PageHeader } from '@/components/ui/page-header';
import { TextLink } from '@/components/ui/text-link';

const BASE = 'http://localhost';

export default async function ChooseMemberPage({ searchParams }: PageProps) {
  const { to, among } = await searchParams;
  const { projects, members } = await visitedProject();
  const wanted = typeof to === 'string' && URL.canParse(to, BASE) && new URL(to, BASE);
  const choices = projects.filter(({ id }) => members.includes(id) && among?.includes(id));
  if (!wanted || wanted.pathname.startsWith('//') || choices.length === 0) notFound();
  const { project: _project, member: _member, ...query } = Object.fromEntries(wanted.searchParams);
  return (
    <>
      <PageHeader
        title="Which project do you mean?"
        description="Several members of this view use that name."
      />
      <Card>
        <ul aria-label="Members" className="flex flex-col gap-2">
          {choices.map(({ id, name }) => (
            <li key={id}>
              <TextLink href={withQuery(wanted.pathname, query)} owner={id}>
                {name}
              </TextLink>
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
