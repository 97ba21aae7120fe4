import { isIPv6, type Socket } from 'node:net';
import type { Attempt } from '../dial/attempt';
import { DialError, toDialError } from '../dial/dial-error';
import type { Opening } from './target';

const MOST_REPLY = 16 * 1024;
const SMTP_LAST_LINE = /^(?!\d{3}-).*\r?\n/m;
const SSL_REQUEST = Buffer.from([0, 0, 0, 8, 4, 210, 22, 47]);

/** Sends a request, if any, and reads until the reply matches `end`. */
function ask(
  socket: Socket,
  request: string | Buffer | null,
  end: RegExp,
  { peer }: Attempt,
): Promise<string> {
  return new Promise((resolve, reject) => {
    let reply = '';
    const onClose = () =>
      reject(toDialError(socket.errored ?? new DialError(`Connection closed by ${peer} before TLS`), peer));
    const onData = (chunk: Buffer) => {
      reply += chunk.toString('latin1').replaceAll('\r', '');
      if (reply.length > MOST_REPLY) return reject(new DialError(`The reply from ${peer} does not end`));
      if (!end.test(reply)) return;
      socket.off('data', onData).off('close', onClose);
      resolve(reply);
    };
    socket.on('data', onData).on('close', onClose);
    if (request) socket.write(request);
  });
}

function refusal({ peer }: Attempt, what: string, reply: string): DialError {
  const lastLine = reply.trim().split('\n').at(-1) ?? '';
  return new DialError(`${peer} ${what}: ${lastLine.replace(/[^ -~]/g, '').slice(0, 120)}`);
}

async function openSmtp(socket: Socket, attempt: Attempt): Promise<void> {
  const greeting = await ask(socket, null, SMTP_LAST_LINE, attempt);
  if (!greeting.startsWith('220')) throw refusal(attempt, 'did not greet as a ready SMTP server', greeting);
  const own = socket.localAddress ?? '';
  const hello = await ask(socket, `EHLO [${isIPv6(own) ? 'IPv6:' : ''}${own}]\r\n`, SMTP_LAST_LINE, attempt);
  if (!hello.startsWith('250')) throw refusal(attempt, 'refused EHLO', hello);
  if (!/^250[ -]STARTTLS\b/im.test(hello)) throw new DialError(`${attempt.peer} does not offer STARTTLS`);
  const reply = await ask(socket, 'STARTTLS\r\n', SMTP_LAST_LINE, attempt);
  if (!reply.startsWith('220')) throw refusal(attempt, 'refused STARTTLS', reply);
}

async function openImap(socket: Socket, attempt: Attempt): Promise<void> {
  const greeting = await ask(socket, null, /\n/, attempt);
  if (!/^\* OK/i.test(greeting)) throw refusal(attempt, 'did not greet as a ready IMAP server', greeting);
  const reply = await ask(socket, 'a STARTTLS\r\n', /^a .*\n/m, attempt);
  if (!/^a OK/im.test(reply)) throw refusal(attempt, 'refused STARTTLS', reply);
}

/** Asks a PostgreSQL server for TLS, and says whether it agreed. */
export async function offersTls(socket: Socket, attempt: Attempt): Promise<boolean> {
  const reply = await ask(socket, SSL_REQUEST, /./s, attempt);
  if (reply === 'S' || reply === 'N') return reply === 'S';
  const cause = reply.startsWith('E') ? 'turned the connection away' : 'does not speak PostgreSQL';
  throw new DialError(`${attempt.peer} ${cause}`);
}

export async function openPostgres(socket: Socket, attempt: Attempt): Promise<void> {
  if (!(await offersTls(socket, attempt))) throw new DialError(`${attempt.peer} does not offer TLS`);
}

interface Manners {
  /** Brings a connection to the point where the handshake starts. */
  open(socket: Socket, attempt: Attempt): Promise<void>;
  /** Mail servers log, and may ban, clients that hang up without it. */
  goodbye?: string;
}

export const MANNERS: Record<Opening, Manners | null> = {
  none: null,
  smtp: { open: openSmtp, goodbye: 'QUIT\r\n' },
  imap: { open: openImap, goodbye: 'b LOGOUT\r\n' },
  postgres: { open: openPostgres },
};
