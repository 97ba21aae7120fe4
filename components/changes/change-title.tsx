import { Rocket, Wrench } from 'lucide-react';

export function ChangeIcon({ isDeploy }: { isDeploy: boolean }) {
  const Icon = isDeploy ? Rocket : Wrench;
  return (
    <span className="flex h-5 shrink-0 items-center">
      <Icon className="size-3.5 text-change" />
    </span>
  );
}

/** Leads to the run, release or page that the sender named. */
export function ChangeTitle({ title, url }: { title: string; url: string | null }) {
  if (!url) return title;
  return (
    <a
      href={url}
      target="_blank"
      rel="noreferrer"
      className="underline decoration-ink/25 underline-offset-2 hover:decoration-ink"
    >
      {title}
    </a>
  );
}
