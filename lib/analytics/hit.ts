/** What is kept of a page view or a custom event. A null was not known or not given. */
export interface Hit {
  siteId: number;
  ts: number;
  /** 52 bits of the day's salted hash, so that it is an exact number. */
  visitor: number;
  path: string;
  /** Null for a page view. */
  event: { name: string; props: Record<string, string> } | null;
  /** The source it is grouped under, such as `Google` or `blog.acme.test`. */
  referrer: string | null;
  /** ISO 3166-1 alpha-2. */
  country: string | null;
  device: string | null;
  browser: string | null;
  operatingSystem: string | null;
  utmSource: string | null;
  utmMedium: string | null;
  utmCampaign: string | null;
}

/** Who sent an error or a measurement, when, and from which page. */
export type Sender = Pick<Hit, 'siteId' | 'ts' | 'visitor' | 'path' | 'device' | 'browser'>;
