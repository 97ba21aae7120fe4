import { createServer, type AddressInfo } from 'node:net';

// A bare socket server, to leave the cores to what is measured.
const ANSWER = 'HTTP/1.1 200 OK\r\ncontent-length: 2\r\nconnection: close\r\n\r\nok';

let arrivals: Record<number, number[]> = {};

const server = createServer((socket) => {
  socket.on('error', () => {});
  socket.once('data', (request) => {
    const index = Number.parseInt(request.toString('latin1', 'GET /'.length, 16));
    (arrivals[index] ??= []).push(performance.timeOrigin + performance.now());
    socket.end(ANSWER);
  });
});
server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }, () =>
  process.send!((server.address() as AddressInfo).port),
);

process.on('message', () => {
  process.send!(arrivals);
  arrivals = {};
});
process.on('disconnect', () => process.exit());
