/**
 * Whether a path is one for secrets: `.env` and `.env.*` but for templates, `.claude/*.local.json`, or anything in a
 * `secrets` folder. Give it relative to the project, whose own place on disk says nothing about its files.
 */
export function isSecretPath(path: string): boolean {
  const isWindowsPath = /\\|^[a-z]:/i.test(path);
  // Windows ignores letter case, and dots and spaces at the end of a name.
  const parts = (isWindowsPath ? path.toLowerCase().replace(/(?<=\w)[. ]{1,9}$/, '') : path).split(/[/\\]+/);
  const name = parts.pop()?.toLowerCase() ?? '';
  if (parts.includes('secrets')) return true;
  if (name === '.env' || name.startsWith('.env.')) return !/\.(example|sample|template)$/.test(name);
  return parts.at(-1) === '.claude' && name.endsWith('.local.json');
}
