import { createHash } from 'node:crypto';
import { SECURITY_HEADERS } from '@/lib/platform/http/security-headers';
import { logoPath, titleOf, type PageSettings } from '../settings/stored';
import { html, Html, markup } from './html';
import { STYLE } from './style';

type Brand = Pick<PageSettings, 'title' | 'siteUrl' | 'logoHash'>;

interface Layout {
  /** Goes before the page's title in the browser's tab. */
  title?: string;
  body: Html;
  /** Beside the title. */
  action?: Html | false;
  style?: string;
}

const sourceOf = (style: string) => `'sha256-${createHash('sha256').update(style).digest('base64')}'`;
const STYLE_SOURCE = sourceOf(STYLE);

/** `style` is what was given to `publicLayout`. */
export function publicPageHeaders(style?: string): Record<string, string> {
  return {
    ...SECURITY_HEADERS,
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': [
      "default-src 'none'",
      `style-src ${STYLE_SOURCE}${style ? ` ${sourceOf(style)}` : ''}`,
      "img-src 'self' data:",
      "base-uri 'none'",
      "form-action 'self'",
      "frame-ancestors 'none'",
    ].join('; '),
  };
}

/** A whole document. Its links start with `/status`, which both hosts answer. */
export function publicLayout(brand: Brand, { title, body, action, style }: Layout): string {
  const logo = logoPath(brand);
  const name = titleOf(brand);
  const fullName = /status/i.test(name) ? name : `${name} status`;
  return markup`<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta name="viewport" content="width=device-width,initial-scale=1">
    <title>${title && `${title} · `}${fullName}</title>
    <link rel="icon" href="${logo ?? 'data:,'}">
    <link rel="alternate" type="application/atom+xml" title="${fullName}" href="/status/feed.atom">
    ${[STYLE, style].map((sheet) => sheet && new Html(`<style>${sheet}</style>`))}</head><body>
    <header><h1><a href="/status">${logo && html`<img src="${logo}" alt="" />`}${name}</a></h1>${action}</header>
    <main>${body}</main>
    <footer><a href="/status/history">Past incidents</a><span>
    ${brand.siteUrl && markup`<a href="${brand.siteUrl}">${new URL(brand.siteUrl).host}</a> · `}
    <a href="/status/feed.atom">Atom</a> · <a href="/status/status.json">JSON</a></span></footer>
    </body></html>`.text;
}
