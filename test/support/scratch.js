import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

// Mocha kills a parallel worker that takes a second to exit, so the main process removes the workers' folders too.
if (process.env.MOCHA_WORKER_ID === undefined) {
  process.env.TEST_SCRATCH = realpathSync(mkdtempSync(join(tmpdir(), 'truthgate-test-')));
  process.on('exit', () => rmSync(base, { recursive: true, force: true }));
}
const base = process.env.TEST_SCRATCH;

/** A new folder holding `files` (relative path to content), removed when the tests end. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(base, 'folder-'));
  writeFiles(folder, files);
  return folder;
}

/** Objects are written as JSON, and a file that starts with `#!` is executable. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    const data = typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, data);
    if (data.toString().startsWith('#!')) chmodSync(path, 0o755);
  }
}

/** An environment with a home and managed settings of its own, so that no test sees the configuration of whoever runs it. */
export function scratchEnvironment(extra = {}) {
  const HOME = scratchFolder();
  return { PATH: process.env.PATH, HOME, TRUTHGATE_MANAGED_DIR: join(HOME, 'managed'), LANG: 'C.UTF-8', ...extra };
}
