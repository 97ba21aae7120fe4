export const SERVICES = ['storefront', 'checkout', 'catalog', 'payments'] as const;
export type ServiceName = (typeof SERVICES)[number];

export const DATABASE_SERVICE = 'shop-db';
/** Stands for a company outside. It is served on loopback, and its name is never looked up. */
export const BANK = 'api.bank.test';
export type Peer = ServiceName | typeof BANK;

export const LOOPBACK = '127.0.0.1';
export const HOST = 'this-machine';
export const SITE = 'localhost';
export const EMAIL = 'demo@shop.test';

/** What the demo's processes must agree on. */
export interface Plan {
  folder: string;
  kogutUrl: string;
  shopDatabaseUrl: string;
  ports: Record<Peer, number>;
  password: string;
  pingToken: string;
}

export interface Tokens {
  telemetry: string;
  deploy: string;
  host: string;
}

export const urlOf = ({ ports }: Plan, peer: Peer) => `http://${LOOPBACK}:${ports[peer]}`;

/** The patch number that every service starts on. Generated deploys count up to it. */
export const FIRST_PATCH = 12;
export const versionOf = (patch: number) => `2.4.${patch}`;

/** For browsers, whose visits count only under the site's name. */
export const shopUrlOf = ({ ports }: Plan) => `http://${SITE}:${ports.storefront}`;

export const HISTORY_DAYS = 21;
export const TELEMETRY_HOURS = 2;
