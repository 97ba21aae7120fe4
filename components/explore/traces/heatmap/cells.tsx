import { memo } from 'react';

const SHADES = 8;

/** One path for each shade. The scale is logarithmic, so that a lone slow request shows beside thousands. */
export const Cells = memo(function Cells({
  rows,
  className,
}: {
  rows: { counts: number[] }[];
  className: string;
}) {
  const most = Math.max(2, ...rows.map(({ counts }) => Math.max(...counts)));
  const paths = Array.from({ length: SHADES }, () => '');
  rows.forEach(({ counts }, row) =>
    counts.forEach((count, column) => {
      const shade = Math.round((Math.log(count) / Math.log(most)) * (SHADES - 1));
      if (count > 0) paths[shade] += `M${column} ${rows.length - 1 - row}h.94v.92h-.94z`;
    }),
  );
  return (
    <svg
      aria-hidden
      viewBox={`0 0 ${rows[0]?.counts.length ?? 1} ${rows.length}`}
      preserveAspectRatio="none"
      className={className}
    >
      {paths.map((path, shade) => (
        <path key={shade} d={path} opacity={0.23 + 0.11 * shade} />
      ))}
    </svg>
  );
});
