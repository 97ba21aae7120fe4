import type { Method } from './kit';
import { PRODUCTS } from './products';

/** The pause between two requests of the steady traffic, live and in history. */
export const REQUEST_EVERY_MS = 700;

export function randomRequest(random: () => number): [Method, string] {
  const { id } = PRODUCTS[Math.floor(random() * PRODUCTS.length)]!;
  const draw = random();
  if (draw < 0.15) return ['GET', '/'];
  if (draw < 0.4) return ['GET', `/products/${id}`];
  return draw < 0.65 ? ['GET', `/cart/${id}`] : ['POST', `/checkout/${id}`];
}
