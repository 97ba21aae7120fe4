export function Logo() {
  return (
    <span className="inline-flex items-center gap-2 text-[17px] font-bold tracking-tight">
      <span aria-hidden className="size-4 rounded-full rounded-bl-[3px] bg-ink" />
      kogut
    </span>
  );
}
