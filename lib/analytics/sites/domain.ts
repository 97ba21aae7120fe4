const HOST = /^(?=.{1,253}$)(([\w-]{1,63}\.)+[\w-]{1,63}|localhost)$/;

/** A URL's host name without what makes no difference to a site: `www.` and a final dot. */
export function bareHost(hostname: string): string {
  return hostname.replace(/\.$/, '').replace(/^www\.(?=.+\.)/, '');
}

/** The one spelling of a domain that was typed or pasted as an address. Null when it is none. */
export function normalDomain(typed: string): string | null {
  const address = `http://${typed.trim().replace(/^(https?:)?\/\//i, '')}`;
  if (!URL.canParse(address)) return null;
  const { hostname, username } = new URL(address);
  const domain = bareHost(hostname);
  return !username && HOST.test(domain) ? domain : null;
}
