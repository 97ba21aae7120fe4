export { default } from './metrics/page';
