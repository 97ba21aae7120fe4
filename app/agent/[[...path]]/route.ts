export { DELETE, GET, HEAD, OPTIONS, PATCH, POST, PUT } from '@/lib/root/route';

// A poll waits for up to 25 s.
export const maxDuration = 60;
