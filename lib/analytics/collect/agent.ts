import Bowser from 'bowser';
import { isbot } from 'isbot';
import { LRUCache } from 'lru-cache';
import type { Hit } from '../hit';

type Agent = Pick<Hit, 'device' | 'browser' | 'operatingSystem'>;

const LONGEST_USER_AGENT = 512;
const BROWSERS = new Set<string>(Object.values(Bowser.BROWSER_MAP));
const SHORT_NAMES: Record<string, string> = {
  'Microsoft Edge': 'Edge',
  'Samsung Internet for Android': 'Samsung Internet',
};
const DEVICES: Record<string, string> = { desktop: 'Desktop', mobile: 'Mobile', tablet: 'Tablet', tv: 'TV' };

function parse(userAgent: string): Agent | 'bot' {
  if (!userAgent || isbot(userAgent)) return 'bot';
  const parser = Bowser.getParser(userAgent, true);
  const browser = parser.getBrowserName();
  return {
    device: DEVICES[parser.getPlatformType()] ?? null,
    // Bowser names a browser that it does not know by a piece of the user agent, which is never stored.
    browser: BROWSERS.has(browser) ? (SHORT_NAMES[browser] ?? browser) : null,
    operatingSystem: parser.getOSName() || null,
  };
}

const agents = new LRUCache<string, Agent | 'bot'>({ max: 10_000, memoMethod: parse });

export function readAgent(userAgent: string): Agent | 'bot' {
  return agents.memo(userAgent.slice(0, LONGEST_USER_AGENT));
}
