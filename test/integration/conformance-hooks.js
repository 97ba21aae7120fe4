// The suite imports Node 22's fs.globSync, for a command that is not run here.
const FS = `export * from 'node:fs'; export { default } from 'node:fs'; export const globSync = undefined;`;

export function resolve(specifier, context, next) {
  return next(specifier === 'fs' ? `data:text/javascript,${encodeURIComponent(FS)}` : specifier, context);
}
