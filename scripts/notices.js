import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const LIBRARY_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** Our licence, then that of each library that one of `bundledFiles` belongs to. */
export function licenceNotices(root, bundledFiles) {
  const libraries = new Set(bundledFiles.flatMap((file) => LIBRARY_FOLDER.exec(file) ?? []));
  const notices = [...libraries].map(noticeOf).sort();
  return [noticeOf(root), 'Truthgate bundles these libraries:\n', ...new Set(notices)].join(`\n${'-'.repeat(80)}\n\n`);
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const read = (namePattern) => {
    const file = readdirSync(folder).find((entry) => namePattern.test(entry));
    return file && readFileSync(join(folder, file), 'utf8');
  };
  // A few libraries keep their licence at the end of their README.
  const text = read(/^licen[cs]e/i) ?? /^(?:#+ *)?licen[cs]e\b[^]*/im.exec(read(/^readme/i) ?? '')?.[0];
  if (!text) throw new Error(`${name} is bundled, but has no licence text to ship with it`);
  return `${name} ${version} (${license})\n\n${text.trim()}\n`;
}
