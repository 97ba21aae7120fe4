import http, { type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { Attempt } from './attempt';
import { DialError } from './dial-error';
import type { PreparedRequest } from './prepare-request';
import { startTls } from './start-tls';

export interface BodyPolicy {
  /** Reading stops after this many bytes. */
  cap: number;
  /** Decides from the head: keep the body, read it only to see that it arrives, or hang up. */
  choose(head: IncomingMessage): 'keep' | 'drain' | 'skip';
}

export interface Answer {
  status: number;
  head: IncomingMessage;
  /** The body as it was sent, if it was kept. */
  chunks: Buffer[];
  isCut: boolean;
}

const MOST_HEADER_BYTES = 128 * 1024;

function converse(socket: Socket, request: PreparedRequest, policy: BodyPolicy, attempt: Attempt) {
  return new Promise<Answer>((resolve, reject) => {
    let isAnswered = false;
    const outgoing = http.request({
      createConnection: () => socket,
      method: request.method,
      path: request.path,
      headers: request.rawHeaders,
      maxHeaderSize: MOST_HEADER_BYTES,
    });
    const onHead = (head: IncomingMessage) => {
      isAnswered = true;
      attempt.enter('transfer');
      const answer: Answer = { status: head.statusCode ?? 0, head, chunks: [], isCut: false };
      const finish = () => {
        socket.destroy();
        resolve(answer);
      };
      const use = policy.choose(head);
      if (use === 'skip' || answer.status === 101) return finish();
      let room = policy.cap;
      head.on('data', (chunk: Buffer) => {
        if (answer.isCut) return;
        if (use === 'keep') answer.chunks.push(chunk.length > room ? chunk.subarray(0, room) : chunk);
        room -= chunk.length;
        answer.isCut = room < 0;
        if (answer.isCut) finish();
      });
      // Ahead of Node's own listener, which would first shut the socket down with one more system call.
      head.prependListener('end', finish);
      head.on('error', () => {
        reject(new DialError(`The answer from ${attempt.peer} (${answer.status}) broke off before its end`));
      });
    };
    outgoing.on('response', onHead);
    outgoing.on('upgrade', onHead);
    // Past the head the body reports its own errors, and stray bytes after its end harm nobody.
    outgoing.on('error', (error) => isAnswered || reject(error));
    outgoing.end(request.body);
  });
}

/** One request and its answer, on a connection of their own. */
export async function exchange(
  request: PreparedRequest,
  policy: BodyPolicy,
  attempt: Attempt,
): Promise<Answer> {
  let socket = await request.dial(attempt);
  if (request.tls) socket = await startTls(socket, request.tls, attempt);
  attempt.enter('wait');
  return await converse(socket, request, policy, attempt);
}
