import { afterEach, beforeEach, expect } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { startMailServer } from '../../support/mail-server';

const INCIDENTS = '/api/v1/status-page/incidents';

export const linkIn = (mail, purpose) =>
  new URL(new RegExp(`http\\S+/status/${purpose}\\S+`).exec(mail.text)[0]);

/** Confirmed ones, each with its address as its id. */
export const addSubscribers = (emails) => db().$client`
  insert into subscribers (id, email, requested_at, confirmed_at)
  select email, email, 0, 0 from unnest(${emails}::text[]) email`;

export const readers = (count) => Array.from({ length: count }, (_, n) => `reader${n}@example.test`);

export const allSent = () => expect.poll(() => db().$client`select from outbox limit 1`).toHaveLength(0);

/** Gives each test a mail server of its own, a page that sends through it, and no subscribers. */
export function useMailing(kogut) {
  async function save(method, path, body) {
    const answer = await kogut.admin.send(method, path, body);
    expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
    return answer.body;
  }
  const mailing = {
    accept: async (_mail) => {},
    setPage: (fields) =>
      save('PUT', '/api/v1/status-page', {
        title: 'Acme',
        domain: 'status.acme.test',
        emailChannel: 'mail',
        ...fields,
      }),
    setChannel: (fields) =>
      save('PUT', '/api/v1/channels/mail', { name: 'mail', ...mailing.server.channel, ...fields }),
    declare: async (fields) =>
      (
        await save('POST', INCIDENTS, {
          title: 'Slow checkout',
          impact: 'degraded',
          services: [],
          text: 'Looking',
          ...fields,
        })
      ).id,
    update: (id, status, text) => save('POST', `${INCIDENTS}/${id}/updates`, { status, text }),
    retract: (id) => save('DELETE', `${INCIDENTS}/${id}`),
    list: (query = '') => save('GET', `/api/v1/subscribers?${query}`),
  };
  beforeEach(async () => {
    mailing.accept = async () => {};
    mailing.server = await startMailServer({ accept: (mail) => mailing.accept(mail) });
    await save('POST', '/api/v1/channels', { name: 'mail', ...mailing.server.channel });
    await mailing.setPage();
  });
  afterEach(async () => {
    for (const table of ['outbox', 'subscribers', 'subscription_limits', 'channels'])
      await db().$client`delete from ${db().$client(table)}`;
    await mailing.server.stop();
  });
  return mailing;
}
