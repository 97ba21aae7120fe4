import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { createCertificate } from './certificates';

const { key, cert } = createCertificate();

export const smtpRefusal = (responseCode, message) => Object.assign(new Error(message), { responseCode });

/**
 * A real SMTP server on loopback. It refuses a recipient such as `450@acme.test` with that code, and answers a
 * mail once `accept` has resolved for it. `channel` holds the fields of an email channel that uses it.
 */
export async function startMailServer({ accept = async (_mail) => {}, ...options } = {}) {
  const mails = [];
  const server = new SMTPServer({
    key,
    cert,
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo: ({ address }, _session, done) =>
      done(/^\d/.test(address) ? smtpRefusal(parseInt(address), `Not for ${address}`) : null),
    async onData(stream, { id, secure, user, envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      const mail = { ...(await simpleParser(stream)), connection: id, secure, user, recipients };
      mails.push(mail);
      accept(mail).then(() => done(), done);
    },
    ...options,
  });
  // A client that refuses the certificate hangs up.
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const smtp = `127.0.0.1:${server.server.address().port}`;
  return {
    mails,
    smtp,
    channel: {
      kind: 'email',
      from: 'status@acme.test',
      to: ['ops@acme.test'],
      smtp,
      tls: 'none',
      allowPrivate: true,
    },
    mailsTo: (address) => mails.filter(({ recipients }) => recipients.includes(address)),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
