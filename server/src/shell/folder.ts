import { posix } from 'node:path';
import { withDrive } from '../system/index.ts';

// No system has longer paths, and the cap keeps a long chain of `cd` linear.
const LONGEST_PATH = 4096;

/**
 * Where `path` leads from `folder`, in the terms of `Command.folder`, with forward slashes. Undefined when that
 * depends on a variable other than the home folder, or on a folder that is unknown.
 */
export function pathFrom(folder: string | undefined, path: string): string | undefined {
  const plain = path.replaceAll('\\', '/').replace(/^\$(HOME|\{HOME\}|env:(HOME|USERPROFILE))(?=\/|$)/i, '~');
  if (/[$`]/.test(plain.replace(/^\$TMPDIR\b/, '')) || plain.length > LONGEST_PATH) return undefined;
  const base = /^([/~$]|[a-z]:\/)/i.test(plain) ? '' : folder;
  if (base === undefined) return undefined;
  const joined = base === '' ? withDrive(plain, folder) : `${base}/${plain}`;
  // `~/..` must not cancel out, as `a/..` does.
  const [, root = '', rest = ''] = /^(~\/|\$TMPDIR\/)?(.*)$/s.exec(joined) ?? [];
  const normal = (root + posix.normalize(rest)).replace(/(?<=.)\/\.?$/, '');
  return normal.length > LONGEST_PATH ? undefined : normal;
}
