import { BANK, type ServiceName } from '../plan';
import type { Kit, Route } from './kit';
import { cartPage, frontPage, productPage, receiptPage } from './pages';
import type { Product } from './products';

const get = (pattern: string, answer: Route['answer']): Route => ({ method: 'GET', pattern, answer });
const post = (pattern: string, answer: Route['answer']): Route => ({ method: 'POST', pattern, answer });

const storefront = [
  get('/', async (kit) => {
    const products = await kit.call<Product[]>('catalog', 'GET', '/products');
    await kit.work('render', 8);
    return frontPage(products);
  }),
  get('/products/:id', async (kit, id) => {
    const [product, others] = await Promise.all([
      kit.call<Product>('catalog', 'GET', `/products/${id}`),
      kit.call<Product[]>('catalog', 'GET', '/products'),
    ]);
    await kit.work('render', 10);
    return productPage(product, others);
  }),
  get('/cart/:id', async (kit, id) => {
    const quote = await kit.call<Product>('checkout', 'GET', `/quotes/${id}`);
    await kit.work('render', 6);
    return cartPage(quote);
  }),
  post('/checkout/:id', async (kit, id) => {
    const reference = await kit.call<string | null>('checkout', 'POST', `/orders/${id}`);
    await kit.work('render', 6);
    return receiptPage(reference);
  }),
];

async function quote(kit: Kit, id: number): Promise<Product> {
  const product = await kit.call<Product & { discount?: { percent: number } }>(
    'catalog',
    'GET',
    `/products/${id}`,
  );
  await kit.work('apply discounts', 5);
  // The bad release takes for granted that every product has a discount.
  const percent = kit.isBadRelease ? product.discount!.percent : (product.discount?.percent ?? 0);
  return { ...product, cents: Math.round(product.cents * (1 - percent / 100)) };
}

const checkout = [
  get('/quotes/:id', quote),
  post('/orders/:id', async (kit, id) => {
    const { cents } = await quote(kit, id);
    if (!(await kit.call<boolean>('payments', 'POST', `/charges/${cents}`))) return null;
    const reference = String(100_000 + Math.floor(kit.random() * 900_000));
    await kit.query(
      'insert into orders (reference, product_id, cents) values ($1, $2, $3)',
      reference,
      id,
      cents,
    );
    kit.log('INFO', `Order ${reference} placed for ${cents} cents`, { 'order.reference': reference });
    return reference;
  }),
];

const catalog = [
  get('/products', async (kit) => {
    const products = await kit.query<Product>('select id, name, cents from products_in_stock order by id');
    await kit.work('rank products', 6);
    return products;
  }),
  get('/products/:id', async (kit, id) => {
    const [product] = await kit.query<Product>(
      'select id, name, cents from products_in_stock where id = $1',
      id,
    );
    if (kit.random() < 0.06) {
      kit.log('DEBUG', `Thumbnail of product ${id} is not cached`, { 'product.id': id });
      await kit.work('resize thumbnail', 70);
    }
    await kit.work('describe product', 4);
    return product;
  }),
];

const payments = [
  post('/charges/:id', async (kit, cents) => {
    await kit.work('score risk', 10);
    await kit.call(BANK, 'POST', '/authorize');
    const isPaid = kit.random() > 0.05;
    if (isPaid) kit.log('INFO', `Charged ${cents} cents`);
    else kit.log('WARN', `Card declined for ${cents} cents: insufficient funds`);
    return isPaid;
  }),
];

export const ROUTES: Record<ServiceName, Route[]> = { storefront, checkout, catalog, payments };

/** How long the bank usually takes to answer. */
export const BANK_MS = 45;
