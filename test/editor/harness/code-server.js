import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { eventually } from '../support/eventually.js';
import { startProgram } from './program.js';

// No password: it listens on loopback, for the length of one session.
const SERVER_FLAGS = [
  '--auth=none',
  '--bind-addr=127.0.0.1:0',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-proxy',
  '--disable-getting-started-override',
];
const BROWSER_FLAGS = [
  '--window-size=1400,900',
  '--disable-gpu',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** VS Code's server, with its window in a headless Chromium. */
export function codeServer(launcher, browserPath) {
  return {
    name: 'code-server and Chromium',
    async open({ vsix, workspace, flags, driver, suite, debugPort, env: sessionEnv }) {
      const env = { ...sessionEnv, ...launcher.env, EXTENSIONS_GALLERY: '{}' };
      const args = [...launcher.args, ...flags];
      execFileSync(launcher.command, [...args, '--install-extension', vsix], { env, stdio: 'pipe' });

      const server = startProgram(launcher.command, [...args, ...SERVER_FLAGS], env);
      const host = await eventually(() => {
        const [, address] = /listening on http:\/\/([\d.:]+)/.exec(server.output()) ?? [];
        if (!address) throw new Error(`code-server did not start:\n${server.output()}`);
        return address;
      });

      const browser = await chromium.launchPersistentContext('', {
        executablePath: browserPath,
        args: [...BROWSER_FLAGS, `--remote-debugging-port=${debugPort}`],
        env: sessionEnv,
        viewport: null,
        timeout: 0,
      });
      const query = new URLSearchParams({
        [workspace.endsWith('.code-workspace') ? 'workspace' : 'folder']: workspace,
        payload: JSON.stringify([
          ['extensionDevelopmentPath', `vscode-remote://${host}${encodeURI(driver)}`],
          ['extensionTestsPath', `vscode-remote://${host}${encodeURI(suite)}`],
          ['skipWelcome', 'true'],
        ]),
      });
      const [page] = browser.pages();
      let extensionHostEnded = false;
      await page.exposeFunction('codeAutomationExit', () => (extensionHostEnded = true));
      await page.goto(`http://${host}/?${query}`, { waitUntil: 'commit', timeout: 0 });

      return {
        output: server.output,
        isRunning: () => server.isRunning() && !page.isClosed() && !extensionHostEnded,
        async stop() {
          await browser.close();
          await server.stop();
        },
      };
    },
  };
}
