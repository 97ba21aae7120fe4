export { DELETE, GET, OPTIONS, PATCH, POST, PUT } from '@/lib/root/route';
