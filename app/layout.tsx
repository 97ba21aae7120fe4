import '@fontsource-variable/inter';
import './globals.css';
import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { QueryProvider } from '@/components/data/query-provider';
import { ZONE_COOKIE } from '@/components/data/request-names';
import { ReaderClock } from '@/components/ui/reader-clock';
import { knownZone } from '@/components/ui/format-time';
import { now } from '@/lib/platform/clock';

export const metadata: Metadata = {
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }) {
  const zone = knownZone((await cookies()).get(ZONE_COOKIE)?.value);
  return (
    <html lang="en">
      <body>
        <ReaderClock rememberedZone={zone} renderedAt={now()}>
          <QueryProvider>{children}</QueryProvider>
        </ReaderClock>
      </body>
    </html>
  );
}
