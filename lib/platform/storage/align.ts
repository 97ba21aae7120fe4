export const floorTo = (time: number, stepMs: number) => Math.floor(time / stepMs) * stepMs;

export const ceilTo = (time: number, stepMs: number) => Math.ceil(time / stepMs) * stepMs;
