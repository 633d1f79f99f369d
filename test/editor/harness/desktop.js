import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import spawn from 'cross-spawn';
import { startProgram } from './program.js';

const VERSION = '1.114.0';
const DISPLAY_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR', 'SystemRoot'];
const FLAGS = ['--no-sandbox', '--disable-gpu-sandbox', '--disable-updates', '--skip-welcome', '--skip-release-notes'];

/** The desktop VS Code. It is not started through `runTests`, which would switch Workspace Trust off. */
export async function desktop(cachePath) {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Error('With neither micromamba nor code-server on PATH, it needs a display. Run: xvfb-run -a npm test');
  }
  const executable = await downloadAndUnzipVSCode({ version: VERSION, cachePath }).catch((error) => {
    throw new Error(`VS Code could not be downloaded (${error.message}). Run: npm install --global code-server`);
  });
  const display = Object.fromEntries(DISPLAY_VARIABLES.map((name) => [name, process.env[name]]));

  return {
    name: `VS Code ${VERSION}`,
    async open({ vsix, workspace, flags, driver, suite, debugPort, env: sessionEnv }) {
      const env = { ...sessionEnv, ...display };
      const cli = resolveCliPathFromVSCodeExecutablePath(executable);
      const installed = spawn.sync(cli, [...flags, '--install-extension', vsix], { env, encoding: 'utf8' });
      if (installed.status !== 0) throw new Error(`The extension could not be installed:\n${installed.stderr}`);

      const testFlags = [
        `--extensionDevelopmentPath=${driver}`,
        `--extensionTestsPath=${suite}`,
        `--remote-debugging-port=${debugPort}`,
      ];
      return startProgram(executable, [workspace, ...flags, ...FLAGS, ...testFlags], env);
    },
  };
}
