/**
 * The line that installs the agent. The shell's own `echo` puts the token ahead of the script, so it is
 * never among a process's arguments. Where root has no `sudo`, that word comes out empty.
 */
export function installCommand(origin: string, token: string): string {
  // A host's name may hold characters that a shell reads, even inside double quotes.
  const url = origin
    .replace(/\/+$/, '')
    .replace(/["$`\\!']/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  const settings = `KOGUT_URL='${url}' KOGUT_TOKEN='${token}'`;
  return `(echo "${settings}"; curl -gfsS '${url}/client/install-agent.sh') | $(command -v sudo) sh`;
}
