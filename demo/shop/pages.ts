import { page } from '../page';
import { SITE } from '../plan';
import type { Product } from './products';

const price = ({ cents }: Product) => `€${(cents / 100).toFixed(2)}`;
const BACK = '<p><a href="/">Back to the shop</a></p>';

const shelf = (products: Product[]) =>
  `<ul>${products.map((one) => `<li><h2><a href="/products/${one.id}">${one.name}</a></h2><p>${price(one)}</p></li>`).join('')}</ul>`;

const action = (method: string, path: string, event: string, product: Product) =>
  `<form method="${method}" action="${path}/${product.id}" onsubmit="window.kogut?.('${event}', { product: '${product.name}' })">
<p>${price(product)}</p><button>${event}</button></form>`;

export const frontPage = (products: Product[]) =>
  page(
    'Demo shop',
    `<p>Nothing here is for sale. kogut counts your visit and traces each request.</p>${shelf(products)}`,
  );

export const productPage = (product: Product, others: Product[]) =>
  page(
    product.name,
    action('get', '/cart', 'Add to cart', product) + shelf(others.filter(({ id }) => id !== product.id)),
  );

export const cartPage = (quote: Product) =>
  page('Your cart', `<p>${quote.name}</p>${action('post', '/checkout', 'Purchase', quote)}${BACK}`);

export const receiptPage = (reference: string | null) =>
  page(reference ? `Order ${reference} is placed` : 'Your card was declined', BACK);

export const troublePage = () => page('Something went wrong', BACK);

export const withTracker = (html: string, kogutUrl: string) =>
  html.replace(
    '</head>',
    `<script defer src="${kogutUrl}/b.js" data-site="${SITE}" data-vitals></script></head>`,
  );
