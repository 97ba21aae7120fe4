import type Mail from 'nodemailer/lib/mailer';
import type SMTPConnection from 'nodemailer/lib/smtp-connection';
import { Attempt } from '@/lib/probes/dial/attempt';
import { createDial } from '@/lib/probes/dial/dial';
import { DialError } from '@/lib/probes/dial/dial-error';
import { startTls } from '@/lib/probes/dial/start-tls';
import { Trust } from '@/lib/probes/dial/trust';
import { DeliveryError } from '../../delivery-error';
import { adviceOn } from '../post-json';
import { readMailbox, readServer } from './address';
import type { EmailFields } from './fields';
import type { IdleConnections, OpenConnection } from './idle-connections';

type Account = Omit<EmailFields, 'kind' | 'to'>;
export type Letter = Pick<
  Mail.Options,
  'subject' | 'text' | 'html' | 'messageId' | 'inReplyTo' | 'references' | 'headers'
> & {
  to: string[];
};
type SmtpError = SMTPConnection.SMTPError & { rejectedErrors?: SMTPConnection.SMTPError[] };

/** Some servers delay their greeting on purpose. */
const TIMEOUT_MS = 20_000;
const IMPLICIT_TLS_PORT = 465;
/** Answers about the server or the account, at whichever step they come. */
const GENERAL_CODES = [421, 530];

export function endpointOf({ smtp, tls }: Account) {
  const server = readServer(smtp);
  const port = server?.port ?? (tls === 'implicit' ? IMPLICIT_TLS_PORT : 587);
  const isImplicit = port === IMPLICIT_TLS_PORT || /^smtps:/i.test(smtp);
  return { host: server?.host ?? smtp, port, tls: tls ?? (isImplicit ? 'implicit' : 'starttls') };
}

function failureOf(error: SmtpError): DeliveryError {
  const { command, response, responseCode = 0, rejectedErrors = [error] } = error;
  const permanent = rejectedErrors.every(({ responseCode = 0 }) => responseCode >= 500);
  if (!response) return new DeliveryError(`The connection to the mail server failed: ${error.message}`);
  const what =
    command === 'STARTTLS' ? 'refused STARTTLS (tls "none" sends without encryption):' : 'answered';
  const isolated =
    (command === 'RCPT TO' || (command === 'DATA' && permanent)) && !GENERAL_CODES.includes(responseCode);
  return new DeliveryError(`The mail server ${what} ${response}`, { permanent, isolated });
}

function converse(
  { connection, sent: sentBefore }: Pick<OpenConnection, 'connection' | 'sent'>,
  account: Account,
  envelope: SMTPConnection.Envelope,
  mail: Buffer,
) {
  const { username: user, secret: pass } = account;
  return new Promise<SMTPConnection.SentMessageInfo | DeliveryError>((resolve) => {
    const fail = (error: SmtpError) => resolve(failureOf(error));
    const send = () =>
      connection.send(envelope, mail, (error, sent) => (error ? fail(error) : resolve(sent)));
    connection.removeAllListeners('error').removeAllListeners('end');
    connection.on('error', fail).on('end', () => fail(new Error('it was closed')));
    if (sentBefore > 0) return send();
    connection.connect((error) => {
      if (error) fail(error);
      else if (!user || !pass) send();
      else if (!connection.secure) fail(new Error('a password needs TLS'));
      else connection.login({ user, pass }, (refusal) => (refusal ? fail(refusal) : send()));
    });
  });
}

async function connect(account: Account, attempt: Attempt): Promise<SMTPConnection> {
  const { default: Connection } = await import('nodemailer/lib/smtp-connection/index.js');
  const { host, port, tls } = endpointOf(account);
  const dial = createDial({ host, port, family: null }, { allowPrivate: account.allowPrivate ?? false });
  // A mail's last dot is a write of its own, which would wait for a delayed acknowledgement.
  const plain = (await dial(attempt)).setNoDelay();
  const secure = tls === 'implicit';
  const socket = secure ? await startTls(plain, { host, verify: true, ca: account.ca }, attempt) : plain;
  return new Connection({
    host,
    port,
    secure,
    secured: secure,
    connection: socket,
    requireTLS: tls === 'starttls',
    ignoreTLS: tls === 'none',
    tls: tls === 'starttls' ? { secureContext: Trust.of(account.ca).context } : {},
  });
}

/**
 * Sends one mail, on a connection of its own unless `idle` keeps them. Rejects with a `DeliveryError` unless
 * some recipient was accepted, and resolves to the server's answers for those that were not.
 */
export async function sendMail(account: Account, letter: Letter, idle?: IdleConnections): Promise<string[]> {
  const { default: Composer } = await import('nodemailer/lib/mail-composer/index.js');
  const mail = new Composer({
    ...letter,
    from: readMailbox(account.from) ?? undefined,
    to: letter.to.flatMap((typed) => readMailbox(typed) ?? []),
  }).compile();
  const content = await mail.build();
  const attempt = new Attempt();
  const reused = idle?.take(account);
  const sent = reused?.sent ?? 0;
  let connection = reused?.connection;
  for (const socket of reused?.sockets ?? []) attempt.own(socket);

  async function deliver() {
    connection ??= await connect(account, attempt);
    attempt.enter('wait');
    const outcome = await converse({ connection, sent }, account, mail.getEnvelope(), content);
    // After STARTTLS this is a new socket, which must close before the one beneath it.
    if (!reused) attempt.own(connection._socket);
    if (outcome instanceof DeliveryError) return outcome;
    if (idle) {
      idle.keep(account, { connection, sockets: attempt.release(), sent: sent + 1 });
      connection = undefined;
    }
    connection?.quit();
    return outcome;
  }

  try {
    const outcome = await attempt.run(TIMEOUT_MS, deliver);
    if (outcome instanceof DeliveryError) throw outcome;
    return outcome.rejectedErrors?.map(({ response }) => response ?? 'refused') ?? [];
  } catch (error) {
    // Servers end a connection that has been idle, or has carried enough.
    if (reused && !(error instanceof DeliveryError && error.isolated)) return sendMail(account, letter);
    throw error instanceof DialError ? new DeliveryError(error.message + adviceOn(error)) : error;
  } finally {
    connection?.close();
  }
}
