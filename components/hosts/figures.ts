import { formatValue } from '@/components/explore/units';

export const formatBytes = (bytes: number | null) => formatValue(bytes, 'bytes');
export const formatRate = (bytes: number | null) => formatValue(bytes && Math.round(bytes), 'bytes/s');
export const formatCelsius = (degrees: number | null) => formatValue(degrees && Math.round(degrees), '°C');
export const formatUse = (percent: number | null) =>
  formatValue(percent && Number(percent.toFixed(1)), 'percent');
