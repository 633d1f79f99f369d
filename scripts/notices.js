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
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled, but has no licence file to ship with it`);
  return `${name} ${version} (${license})\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
}
