import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { errorMessage } from '@/lib/platform/errors';
import type { Fleet } from '../live/fleet';
import { HTML, page } from '../page';
import { LOOPBACK, shopUrlOf, type Plan } from '../plan';
import type { Fault } from './faults';

const FLIP = /^\/switches\/([\w-]+)\/(on|off)$/;
const UNFRAMED = { 'content-security-policy': "frame-ancestors 'none'" };

function card({ id, title, does, look, path }: Fault, isOn: boolean, kogutUrl: string): string {
  return `<li${isOn ? ' class="broken"' : ''}><h2>${title}${isOn ? ' <strong>is on</strong>' : ''}</h2>
<p>${does}</p><p>Look at: <a href="${kogutUrl}${path}" target="kogut">${look}</a></p>
<form method="post" action="/switches/${id}/${isOn ? 'off' : 'on'}">
<button aria-label="${isOn ? 'Mend' : 'Break'}: ${title}">${isOn ? 'Mend' : 'Break'}</button></form></li>`;
}

/** The page of switches, and the same for programs. */
export function answerSwitches(plan: Plan, faults: Fault[], fleet: Fleet): RequestListener {
  const on = new Set<Fault>();

  const render = () =>
    page(
      'Break the shop',
      `<p>Each switch breaks <a href="${shopUrlOf(plan)}" target="shop">the shop</a> for real, and
<a href="${plan.kogutUrl}" target="kogut">kogut</a> shows it within about a minute.</p>
<ul>${faults.map((fault) => card(fault, on.has(fault), plan.kogutUrl)).join('')}</ul>`,
    );

  const flip = (fault: Fault, isOn: boolean) =>
    fleet.inTurn(async () => {
      if (on.has(fault) === isOn) return;
      await fault.set(isOn);
      on[isOn ? 'add' : 'delete'](fault);
    });

  async function answer({ method, url, headers, socket }: IncomingMessage, outgoing: ServerResponse) {
    const refuse = (status: number, reason: string, more = {}) =>
      outgoing.writeHead(status, { 'content-type': 'text/plain', ...more }).end(`${reason}\n`);
    const path = url!.split('?')[0]!;
    if (path === '/') return outgoing.writeHead(200, { ...HTML, ...UNFRAMED }).end(render());
    if (path === '/switches') {
      const switches = faults.map((fault) => ({ ...fault, on: on.has(fault) }));
      return outgoing
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ switches }));
    }
    const [, id, position] = FLIP.exec(path) ?? [];
    const fault = faults.find((one) => one.id === id);
    if (!fault) return refuse(404, 'no such switch; /switches lists them');
    if (method !== 'POST') return refuse(405, 'a switch takes POST', { allow: 'POST' });
    const origins = [LOOPBACK, 'localhost'].map((host) => `http://${host}:${socket.localPort}`);
    if (!origins.includes(headers.origin ?? ''))
      return refuse(403, `the Origin header must be ${origins[0]}`);
    return flip(fault, position === 'on').then(
      () => outgoing.writeHead(303, { location: '/' }).end(),
      (error: unknown) => refuse(500, errorMessage(error)),
    );
  }
  return (incoming, outgoing) => void answer(incoming, outgoing);
}
