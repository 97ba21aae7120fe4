import { createReadStream, existsSync } from 'node:fs';
import { endianness } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { once } from 'node:events';
import type { Socket, SocketSource } from './socket';

const LISTENING = '0A';
/** Local port and address, remote ones, state (established or listening) and inode. */
const ROW = /^\s*\d+: (\w{8}|\w{32}):(\w{4}) (\w{8}|\w{32}):(\w{4}) (01|0A)(?:\s+\S+){5}\s+(\d+)/;

/** The kernel prints an address as words in the machine's byte order. */
function addressOf(hex: string): string {
  const bytes = Buffer.from(hex, 'hex');
  if (endianness() === 'LE') bytes.swap32();
  return bytes.length === 4 ? bytes.join('.') : bytes.toString('hex').replace(/.{4}(?!$)/g, '$&:');
}

function parseRow(line: string): Socket | null {
  const [, local, localPort = '', remote = '', remotePort = '', state, inode = ''] = ROW.exec(line) ?? [];
  if (!local) return null;
  const listening = state === LISTENING;
  return {
    listening,
    localPort: parseInt(localPort, 16),
    address: addressOf(listening ? local : remote),
    port: parseInt(listening ? localPort : remotePort, 16),
    inode,
  };
}

/** The namespace of a process, from its `net` folder. Anyone may read that, but it has no owners or times. */
export function procSource(folder: string): SocketSource {
  return async (take) => {
    const ipv6 = existsSync(join(folder, 'tcp6')) ? ['tcp6'] : [];
    for (const table of ['tcp', ...ipv6]) {
      const lines = createInterface({ input: createReadStream(join(folder, table), 'latin1') });
      lines.on('line', (line) => {
        const socket = parseRow(line);
        if (socket) take(socket);
      });
      await once(lines, 'close');
    }
  };
}
