import dynamic from 'next/dynamic';

// Zone arithmetic is a library of its own, which only an open form needs.
export const LazyHoldForm = dynamic(async () => (await import('./hold-form')).HoldForm, { ssr: false });
