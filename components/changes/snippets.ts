const forShell = (text: string) => (/^\w[\w.-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export const actionsStep = (origin: string, service: string) => `- name: Mark the deploy in kogut
  env:
    KOGUT_URL: ${origin}
    KOGUT_TOKEN: \${{ secrets.KOGUT_TOKEN }}
  run: |
    curl -fsSO "$KOGUT_URL/client/kogut.mjs"
    node kogut.mjs deploy ${forShell(service)} "$GITHUB_SHA"`;

export const curlLine = (url: string, body: Record<string, string>) => `curl -fsS --retry 3 ${url} \\
  -H "Authorization: Bearer $KOGUT_TOKEN" \\
  -H 'Content-Type: application/json' \\
  -d ${forShell(JSON.stringify(body))}`;
