import { Lock } from 'lucide-react';

/** Stands where the controls of a file-owned thing would be. `what` is a noun, such as "check". */
export function LockedNotice({ what, where }: { what: string; where?: string }) {
  return (
    <p className="flex items-start gap-2 text-[13px] text-muted">
      <Lock className="mt-0.5 size-3.5 shrink-0" />
      <span>
        This {what} is defined in {where ?? <code>kogut.toml</code>}; change it there.
      </span>
    </p>
  );
}
