import { LogOut } from 'lucide-react';
import { leaveForSignIn } from '@/components/data/call';
import { Link } from '@/components/data/link';
import { useViewer } from '@/components/data/viewer';
import { useWrite } from '@/components/data/use-write';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { signOut } from '@/lib/access/contracts';

export function Account() {
  const viewer = useViewer();
  const leave = useWrite(signOut, { refresh: false });
  const goOut = () => (viewer?.proxySignOut ? location.assign(viewer.proxySignOut) : leaveForSignIn());
  return (
    <div className="mt-auto border-t pt-3 pl-2.5">
      <div className="flex items-center justify-between gap-1">
        <div className="min-w-0 text-[13px]">
          <Link href="/settings/account" className="block truncate hover:underline" title="Your account">
            {viewer?.email}
          </Link>
          <p className="text-xs text-muted capitalize">{viewer?.role}</p>
        </div>
        {/* Behind a proxy that names no way out, the next request would sign the person in again. */}
        {viewer?.proxySignOut !== null && (
          <Button
            variant="ghost"
            size="icon"
            aria-label="Sign out"
            title="Sign out"
            busy={leave.isPending}
            onClick={() => leave.mutate({}, { onSuccess: goOut })}
          >
            <LogOut />
          </Button>
        )}
      </div>
      <ErrorText error={leave.error} />
    </div>
  );
}
