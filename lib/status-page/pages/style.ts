export const STYLE = `
:root{color-scheme:light dark;--page:#fafaf9;--card:#fff;--line:#e7e5e4;--edge:#d6d3d1;--text:#1c1917;--soft:#6b645f;--none:#e7e5e4;--up:#4ade80}
@media(prefers-color-scheme:dark){:root{--page:#0c0a09;--card:#1c1917;--line:#302b28;--edge:#57534e;--text:#f5f5f4;--soft:#b3ada8;--none:#3a3532;--up:#22a355}}
*{box-sizing:border-box}
body{max-width:754px;margin:0 auto;padding:36px 16px;background:var(--page);color:var(--text);font:14px/1.5 Inter,system-ui,sans-serif;overflow-wrap:anywhere}
h1,h2,h3,p,ol{margin:0;padding:0}
h1{font-size:22px;letter-spacing:-.02em}
h2{font-size:17px}
h3,.small{font-size:14px}
.row h3 a{font-weight:500}
a{color:inherit}
h1 a,h2 a,h3 a,footer a{text-decoration:none}
a:hover{text-decoration:underline}
:focus-visible{outline:2px solid #3b82f6;outline-offset:2px}
header,footer,.row,.scale{display:flex;justify-content:space-between;align-items:baseline;gap:2px 16px}
header{align-items:center;margin-bottom:16px}
h1,h1 a{display:flex;align-items:center;gap:10px}
h1 img{height:32px;max-width:120px;object-fit:contain}
.row,footer{flex-wrap:wrap}
footer,.soft,.scale,time{color:var(--soft)}
footer a{display:inline-block;padding:2px 0}
.card{margin-bottom:16px;padding:18px;border:1px solid var(--line);border-radius:10px;background:var(--card)}
.card>*+*{margin-top:10px}
.card>article+article{margin-top:22px}
.heading{margin:24px 0 10px}
.operational{--tone:#16a34a}
.degraded{--tone:#f59e0b}
.outage{--tone:#dc2626}
.maintenance{--tone:#3b82f6}
.unknown{--tone:#a8a29e}
.tinted{border-color:color-mix(in srgb,var(--tone) 40%,var(--card));background:color-mix(in srgb,var(--tone) 8%,var(--card))}
.state{white-space:nowrap}
.state:before{content:"";display:inline-block;width:8px;height:8px;margin:0 6px 1px 0;border-radius:4px;background:var(--tone)}
ol{list-style:none}
li{margin-top:6px}
.words{white-space:pre-line}
li time{margin-right:4px}
.bars{position:relative;display:flex;height:30px;margin:7px -1px 4px}
.bars i{flex:1;margin:0 1px;border-radius:2px;background:var(--up)}
.bars .n{background:var(--none)}
.bars .w{background:#f59e0b}
.bars .o{background:#dc2626}
.bars i:hover{outline:1px solid var(--text)}
.bars i:hover:after{position:absolute;z-index:1;bottom:34px;left:50%;width:max-content;max-width:100%;padding:3px 10px;border-radius:6px;transform:translateX(-50%);background:var(--text);color:var(--page);font-size:12px;font-style:normal;content:var(--day) ": " attr(data-h)}
.bars i:not([data-h]):hover:after{content:var(--day) ": no downtime"}
.bars .n:not([data-h]):hover:after{content:var(--day) ": no data"}
.scale{font-size:12px}
.button,button,input{padding:6px 12px;border:1px solid var(--edge);border-radius:7px;background:var(--card);color:inherit;font:inherit}
.button,button{flex:none;font-weight:500;text-decoration:none;cursor:pointer}
button{border-color:var(--text);background:var(--text);color:var(--page)}
form{display:flex;flex-wrap:wrap;gap:8px}
label{width:100%}
input{flex:1;min-width:0}
@media(min-width:601px){.bars i:hover:after{left:auto}.bars i:nth-child(-n+20):hover:after{transform:none}.bars i:nth-child(n+71):hover:after{transform:translateX(-100%)}}
@media(max-width:600px){body{padding-top:20px}.card{padding:14px}.bars i{margin:0 .5px;border-radius:1px}input{font-size:16px}}
`.replaceAll('\n', '');
