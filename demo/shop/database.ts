import { randomUUID } from 'node:crypto';
import postgres from 'postgres';
import { PRODUCTS } from './products';

export const connectShop = (url: string, max = 1) =>
  postgres(url, { max, onnotice: () => {}, connection: { application_name: 'shop' } });

/** The view that the catalog reads. With a delay, the same queries are slow inside PostgreSQL. */
export const stockView = (delaySeconds = 0) => `
  create or replace view products_in_stock as
  select id, name, cents from products${delaySeconds ? `, pg_sleep(${delaySeconds})` : ''} where units > 0`;

/** Makes the shop's role and database beside kogut's, and returns their URL. */
export async function createShopDatabase(adminUrl: string): Promise<string> {
  const password = randomUUID();
  const url = Object.assign(new URL(adminUrl), { pathname: '/shop', search: '?sslmode=disable' });
  const [server, admin] = [connectShop(adminUrl), connectShop(url.href)];
  await server.unsafe(`create role shop login password '${password}' in role pg_monitor`);
  await server`create database shop owner shop`;
  await admin.unsafe(`
    create extension pg_stat_statements;
    set role shop;
    create table products (id int primary key, name text not null, cents int not null, units int not null default 100);
    create table orders (reference text, product_id int references products, cents int, placed_at timestamptz default now());
    ${stockView()}`);
  await admin`insert into products ${admin(PRODUCTS)}`;
  await Promise.all([server.end(), admin.end()]);
  return Object.assign(url, { username: 'shop', password }).href;
}
