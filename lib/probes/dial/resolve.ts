import dns from 'node:dns/promises';
import { SECOND } from '@/lib/platform/duration';
import { errorCode } from '@/lib/platform/errors';
import { DialError } from './dial-error';
import { askNameServers, type IpFamily } from './name-servers';

// The system's resolver has the last word, but libuv runs two lookups at once and cannot cancel one, so
// two dead names would stall every check. Names take turns on one of the two threads. One that does not
// get its turn soon asks the name servers directly, and the other thread is left for quick lookups.

const PATIENCE_MS = 50;
/** Shorter than the pause before a retry, so that each try of a check asks afresh. */
const SHARE_ANSWER_MS = 0.9 * SECOND;

let isThreadTaken = false;
const waiting = new Set<() => void>();

function takeTurn(): Promise<boolean> {
  if (!isThreadTaken) {
    isThreadTaken = true;
    return Promise.resolve(true);
  }
  return new Promise((resolve) => {
    const leave = (hasTurn: boolean) => {
      waiting.delete(admit);
      clearTimeout(patience);
      resolve(hasTurn);
    };
    const admit = () => leave(true);
    const patience = setTimeout(leave, PATIENCE_MS, false);
    waiting.add(admit);
  });
}

function passTurn(): void {
  const [admitNext] = waiting;
  if (admitNext) admitNext();
  else isThreadTaken = false;
}

async function askSystem(host: string, family: IpFamily): Promise<string[]> {
  const found = await dns.lookup(host, { all: true, family: family ?? 0 });
  return found.map(({ address }) => address);
}

async function lookUp(host: string, family: IpFamily): Promise<string[]> {
  try {
    if (await takeTurn()) return await askSystem(host, family).finally(passTurn);
    return (await askNameServers(host, family)) ?? (await askSystem(host, family));
  } catch (error) {
    const code = errorCode(error);
    if (code === 'ENOTFOUND')
      throw new DialError(`DNS has no ${family ? `IPv${family} ` : ''}address for ${host}`);
    throw new DialError(`The DNS lookup of ${host} failed (${code ?? 'unknown error'})`);
  }
}

const lookups = new Map<string, Promise<string[]>>();

/** A name's addresses. Callers that ask for one name at about the same time share the answer. */
export function resolveHost(host: string, family: IpFamily): Promise<string[]> {
  const key = `${family} ${host}`;
  let lookup = lookups.get(key);
  if (!lookup) {
    lookup = lookUp(host, family);
    lookups.set(key, lookup);
    const forget = () => lookups.delete(key);
    lookup.then(() => setTimeout(forget, SHARE_ANSWER_MS).unref(), forget);
  }
  return lookup;
}
