const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#d9d6cf, #3a3a3f); --soft: light-dark(#5c5a55, #aaa9a5);
  --bad: light-dark(#b3261e, #ff8a80); font: 16px/1.5 system-ui, sans-serif; }
body { margin: 0; background: light-dark(#faf9f6, #161618); color: light-dark(#1c1b1a, #eeedea); }
main { max-width: 56rem; margin: 0 auto; padding: 2.5rem 1.25rem; }
h1 { margin: 0 0 .25rem; } h2 { margin: 0; font-size: 1.1rem; } a { color: inherit; }
p { margin: .4rem 0; color: var(--soft); }
ul { display: grid; grid-template-columns: repeat(auto-fill, minmax(16rem, 1fr)); gap: 1rem; padding: 0; margin: 1.5rem 0; }
li { display: flex; flex-direction: column; padding: 1rem; border: 1px solid var(--line); border-radius: .75rem;
  background: light-dark(#fff, #1e1e21); }
li form { margin-top: auto; padding-top: .6rem; }
.broken { border-color: var(--bad); } .broken strong { color: var(--bad); }
button { font: inherit; padding: .4rem 1rem; border: 0; border-radius: .5rem; cursor: pointer;
  background: light-dark(#1c1b1a, #eeedea); color: light-dark(#fff, #161618); }`;

/** The frame of the shop's pages and of the switches. All text in them is the demo's own. */
export const page = (title: string, body: string) =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${title}</title><link rel="icon" href="data:,"><style>${STYLE}</style></head>
<body><main><h1>${title}</h1>${body}</main></body></html>`;

export const HTML = { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' };
