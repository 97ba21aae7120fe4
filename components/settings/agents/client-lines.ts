const KEY_VARIABLE = 'KOGUT_KEY';

const mcpJson = (server: object) => JSON.stringify({ mcpServers: { kogut: server } }, null, 2);

export const claudeLine = (url: string) => `claude mcp add --transport http kogut ${url}`;
export const codexLine = (url: string) => `codex mcp add kogut --url ${url}`;
export const cursorJson = (url: string) => mcpJson({ url });

export const claudeLineWithKey = (url: string, key = `$${KEY_VARIABLE}`) =>
  `${claudeLine(url)} --header "Authorization: Bearer ${key}"`;
export const codexLineWithKey = (url: string) => `${codexLine(url)} --bearer-token-env-var ${KEY_VARIABLE}`;
export const jsonWithKey = (url: string) =>
  mcpJson({ type: 'http', url, headers: { Authorization: 'Bearer YOUR_KEY' } });
