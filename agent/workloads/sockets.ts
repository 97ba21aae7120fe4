import { realpathSync } from 'node:fs';

export const DEFAULT_SOCKETS = ['/var/run/docker.sock', '/run/podman/podman.sock'];

const isDenied = (error: unknown) =>
  ['EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '');

/** The sockets that exist, each once: Docker's is often a link to Podman's. */
export function findSockets(paths: string[]): string[] {
  const found = new Map<string, string>();
  for (const path of paths) {
    try {
      found.set(realpathSync.native(path), path);
    } catch (error) {
      // Podman's folder is closed to other users whether or not it holds a socket.
      if (isDenied(error) && !DEFAULT_SOCKETS.includes(path)) found.set(path, path);
    }
  }
  return [...found.values()];
}

export function explainSocketFailure(socket: string, error: unknown): string {
  if (isDenied(error)) {
    return `The agent may not open ${socket}. Add its user to the group that owns the socket and restart it. For Docker: sudo usermod -aG docker kogut-agent && sudo systemctl restart kogut-agent`;
  }
  const { name, code, message } = error as NodeJS.ErrnoException;
  if (name === 'AbortError')
    return `${socket} did not answer in time. Check that Docker or Podman is not stuck.`;
  // The parser's message quotes the answer, which may hold secrets.
  if (name === 'SyntaxError') return `${socket} does not answer as Docker or Podman does.`;
  if (code === 'ECONNREFUSED')
    return `Nothing listens on ${socket}. Start Docker or Podman, or remove the socket.`;
  return `Containers could not be read from ${socket}: ${message.slice(0, 300)}`;
}
