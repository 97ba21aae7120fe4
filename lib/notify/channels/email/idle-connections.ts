import type { Socket } from 'node:net';
import type SMTPConnection from 'nodemailer/lib/smtp-connection';
import { SECOND } from '@/lib/platform/duration';

const IDLE_MS = 2 * SECOND;
const MOST_MAILS = 500;

export interface OpenConnection {
  connection: SMTPConnection;
  /** Oldest first. */
  sockets: Socket[];
  /** How many mails it has carried. */
  sent: number;
}

function close({ connection, sockets }: OpenConnection): void {
  if (!connection.destroyed) connection.quit();
  connection.close();
  for (const socket of sockets.toReversed()) socket.destroy();
}

/** Signed-in SMTP connections between two mails. One is used again only with the very same settings. */
export class IdleConnections {
  private readonly idle = new Map<OpenConnection, { settings: string; timer: NodeJS.Timeout }>();

  take(account: object): OpenConnection | undefined {
    const wanted = JSON.stringify(account);
    for (const [open, { settings, timer }] of this.idle) {
      if (settings !== wanted || open.connection.destroyed) continue;
      clearTimeout(timer);
      this.idle.delete(open);
      return open;
    }
    return undefined;
  }

  keep(account: object, open: OpenConnection): void {
    if (open.sent >= MOST_MAILS) return close(open);
    const timer = setTimeout(() => {
      this.idle.delete(open);
      close(open);
    }, IDLE_MS);
    this.idle.set(open, { settings: JSON.stringify(account), timer });
  }
}
