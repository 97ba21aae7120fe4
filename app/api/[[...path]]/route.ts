export { DELETE, GET, HEAD, OPTIONS, PATCH, POST, PUT } from '@/lib/root/route';

// The most that every plan of Vercel allows. The stream of live updates ends itself before that.
export const maxDuration = 300;
