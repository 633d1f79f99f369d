// These lists are code and not packs, so that no project can take a file out of them.
const SOURCE_FILE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|[ch](pp)?|php|exs?|tf|md)$/;

/**
 * Whether a path is one for secrets: `.env` and `.env.*` but for templates, or a file in a
 * `secrets` folder. Give it with forward slashes and relative to the project, whose own place on disk says nothing
 * about its files.
 */
export function isSecretPath(path: string): boolean {
  // Windows and macOS ignore letter case, and Windows also dots, spaces and a stream's name at the end.
  const folders = path.toLowerCase().split('/');
  const name = (folders.pop() ?? '').replace(/(?<=\w)([. ]{1,9}|::?\$data)$/, '');
  if (/\.(example|sample|template|dist)$/.test(name) && name.startsWith('.env.')) return false;
  if (/^\.env($|[.*])/.test(name)) return true;
  // Deeper down, `secrets` is often a package that handles them.
  return folders[0] === 'secrets' || (folders.includes('secrets') && !SOURCE_FILE.test(name));
}

/** The same, or a tool's personal settings such as `.agent/settings.local.json`, which often hold a token. */
export function mayHoldSecrets(path: string): boolean {
  return isSecretPath(path) || /(?:^|\/)\.[^/]+\/[^/]*\.local\.json$/i.test(path);
}
