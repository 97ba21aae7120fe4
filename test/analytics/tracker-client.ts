export const BROWSER =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

export const viewOf = (site, path = '/') => ({ type: 'pageview', site, url: `https://${site}${path}` });
