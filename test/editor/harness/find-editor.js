import { execFileSync } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import which from 'which';
import { codeServer } from './code-server.js';
import { CACHE } from '../../support/cache.js';
import { fromCondaForge, onPath } from '../../support/conda-forge.js';
import { desktop } from './desktop.js';

const CODE_SERVER_VERSION = '4.114.0';
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** A real VS Code, installed first if need be. Where that cannot be done, it throws with the command to run. */
export async function findEditor() {
  const launcher = pinnedCodeServer() ?? codeServerOnPath();
  return launcher ? codeServer(launcher, findBrowser()) : desktop(join(CACHE, 'vscode'));
}

function pinnedCodeServer() {
  const prefix = fromCondaForge('code-server', CODE_SERVER_VERSION);
  return (
    prefix && { command: join(prefix, 'bin', 'node'), args: [join(prefix, 'share/code-server/out/node/entry.js')] }
  );
}

function codeServerOnPath() {
  const command = onPath('code-server');
  // It hangs on any Node but its own, which conda-forge's launcher takes from PATH.
  return command ? { command, args: [], env: { PATH: dirname(command) + delimiter + process.env.PATH } } : undefined;
}

function findBrowser() {
  const browser = process.env.CHROME_PATH ?? BROWSERS.map(onPath).find(Boolean);
  if (browser) return browser;
  if (!onPath('apt-get')) throw new Error('It needs Chromium or Chrome. Run: CHROME_PATH=/path/to/chrome npm test');
  if (process.getuid() !== 0) throw new Error('It needs Chromium. Run: sudo apt-get install chromium');

  console.log('Installing Chromium with apt-get');
  const options = {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  const aptGet = (...args) => execFileSync('apt-get', ['-o', 'DPkg::Lock::Timeout=300', ...args], options);
  aptGet('update');
  aptGet('install', '--yes', '--no-install-recommends', 'chromium', 'fonts-dejavu-core', 'fonts-liberation');
  return which.sync('chromium');
}
