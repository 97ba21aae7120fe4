const COLORS = 10;

/** By order of appearance, so that the services of one picture differ. None of these colours means health. */
export function colorsOf(items: { service: string }[]): Map<string, string> {
  const services = [...new Set(items.map(({ service }) => service))];
  return new Map(services.map((service, index) => [service, `var(--series-${index % COLORS})`]));
}

export function ServiceDot({ color }: { color: string | undefined }) {
  return (
    <span aria-hidden className="inline-block size-2 shrink-0 rounded-xs" style={{ background: color }} />
  );
}
