// Plain JavaScript in old syntax: it runs before anything is installed, on whatever Node there is.

/** @param {string} version */
const rank = (version) => version.split('.').reduce((sum, part) => sum * 1000 + parseInt(part), 0);

/**
 * Ends the process when this Node is older than `range`, which has the form `>=20.19.0`.
 * @param {string} range
 */
export function requireNode(range) {
  const oldest = range.replace('>=', '');
  if (rank(process.versions.node) >= rank(oldest)) return;
  console.error(`kogut: Node.js ${oldest} or newer is needed, and this is ${process.versions.node}`);
  process.exit(1);
}
