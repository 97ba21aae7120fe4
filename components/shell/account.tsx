import { LogOut } from 'lucide-react';
import { leaveForSignIn } from '@/components/data/call';
import { useViewer } from '@/components/data/viewer';
import { useWrite } from '@/components/data/use-write';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { signOut } from '@/lib/access/contracts';

export function Account() {
  const viewer = useViewer();
  const leave = useWrite(signOut, { refresh: false });
  return (
    <div className="mt-auto border-t pt-3 pl-2.5">
      <div className="flex items-center justify-between gap-1">
        <div className="min-w-0 text-[13px]">
          <p className="truncate" title={viewer?.email}>
            {viewer?.email}
          </p>
          <p className="text-xs text-muted capitalize">{viewer?.role}</p>
        </div>
        <Button
          variant="ghost"
          size="icon"
          aria-label="Sign out"
          title="Sign out"
          busy={leave.isPending}
          onClick={() => leave.mutate({}, { onSuccess: leaveForSignIn })}
        >
          <LogOut />
        </Button>
      </div>
      <ErrorText error={leave.error} />
    </div>
  );
}
