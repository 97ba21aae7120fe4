export const STAGES = ['investigating', 'identified', 'monitoring', 'resolved'] as const;
export type Stage = (typeof STAGES)[number];

export const IMPACTS = ['outage', 'degraded'] as const;
export type Impact = (typeof IMPACTS)[number];

/** Best first. */
export const PUBLIC_STATES = ['operational', 'unknown', 'maintenance', 'degraded', 'outage'] as const;
export type PublicState = (typeof PUBLIC_STATES)[number];
