// Named one by one, since lists of bots also hold curl, wget and the libraries that jobs ping with.
const PREVIEWERS =
  /slackbot|slack-imgproxy|discordbot|telegrambot|twitterbot|facebookexternalhit|facebot|meta-external|whatsapp|skypeuripreview|microsoftpreview|teamsbot|ms-office|linkedinbot|mattermost|rocket\.chat|zulipurlpreview|synapse \(bot|^synapse\/|mastodon|cardyb|redditbot|pinterest|snap url preview|viber|iframely|embedly|notionembedder|googlebot|google-pagerenderer|googleimageproxy|google-safety|bingbot|bingpreview|applebot|duckduckbot|yandexbot|baiduspider|gptbot|claudebot|link-?preview|unfurl/i;

const PURPOSE_HEADERS = ['sec-purpose', 'purpose', 'x-purpose', 'x-moz'];

/** Whether a chat app, a crawler or a browser's guess fetched the URL, rather than a job. */
export function isPreview({ method, headers }: Request): boolean {
  if (method !== 'GET' && method !== 'HEAD') return false;
  if (PREVIEWERS.test(headers.get('user-agent') ?? '')) return true;
  return PURPOSE_HEADERS.some((name) => /prefetch|prerender|preview/i.test(headers.get(name) ?? ''));
}
