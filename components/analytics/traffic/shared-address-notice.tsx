import { CopyButton } from '@/components/ui/copy-button';
import { formatPercent } from '@/components/ui/format-number';
import { Notice } from '@/components/ui/notice';
import type { SharedAddress } from '@/lib/analytics/traffic/contracts';

export function SharedAddressNotice({
  shared: { sharePercent, forwarded, proxy },
}: {
  shared: SharedAddress;
}) {
  const line = `trusted_proxies = ["${proxy ?? 'its address'}"]`;
  return (
    <Notice
      tone="degraded"
      title={`${formatPercent(sharePercent)} of recent views come from one address, so visitors may be undercounted`}
      actions={proxy && <CopyButton text={line} label="Copy line" />}
    >
      {forwarded ? (
        'A proxy names your visitors, but kogut does not trust it. If it is yours, add '
      ) : (
        <>
          If a proxy stands before kogut, have it send <code>X-Forwarded-For</code>, and add{' '}
        </>
      )}
      <code>{line}</code> under <code>[server]</code> in <code>kogut.toml</code>, keeping any addresses
      already listed.
    </Notice>
  );
}
