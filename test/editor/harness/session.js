import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '../../support/programs.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import { SESSIONS } from '../sessions.js';
import { PATIENCE_MS } from '../support/eventually.js';
import { freePort } from './program.js';

// Longer than any one test may take, so it only ever ends an editor that has hung.
const SILENCE_LIMIT_MS = 10 * 60_000;

const DRIVER = join(ROOT, 'test', 'editor', 'driver');

const USER_SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'files.simpleDialog.enable': true,
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'window.commandCenter': false,
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'terminal.integrated.gpuAcceleration': 'off',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

/** Opens a new window with a home of its own, prints the suite's report as it comes, and says whether it passed. */
export async function runSession(editor, name) {
  const { files, open, trusted, variables, prepare } = SESSIONS[name];
  const profile = scratchFolder({ 'data/User/settings.json': USER_SETTINGS, 'report.txt': '' });
  const folder = scratchFolder();
  writeFiles(folder, files());
  prepare?.(join(folder, open));
  const plan = {
    session: name,
    grep: process.env.TRUTHGATE_GREP,
    debugPort: await freePort(),
    report: join(profile, 'report.txt'),
    result: join(profile, 'result.json'),
    pictures: join(ROOT, '.cache', 'editor-pictures', name),
  };
  rmSync(plan.pictures, { recursive: true, force: true });

  const window = await editor.open({
    vsix: join(ROOT, 'truthgate.vsix'),
    workspace: join(folder, open),
    flags: [
      `--user-data-dir=${join(profile, 'data')}`,
      `--extensions-dir=${join(profile, 'extensions')}`,
      ...(trusted ? ['--disable-workspace-trust'] : []),
    ],
    driver: DRIVER,
    suite: join(DRIVER, 'suite.cjs'),
    debugPort: plan.debugPort,
    // VSCODE_CLI keeps the editor from replacing this environment with a login shell's.
    env: scratchEnvironment({
      ...variables?.(),
      VSCODE_CLI: '1',
      TRUTHGATE_PATIENCE_MS: String(PATIENCE_MS),
      TRUTHGATE_SUITE: JSON.stringify(plan),
    }),
  });
  try {
    await followReport(plan, window);
  } finally {
    await window.stop();
  }

  // An extension host that crashes still reports success, so only the suite's own word counts.
  if (!existsSync(plan.result)) throw new Error(`The editor stopped or hung:\n${window.output()}`);
  const { passes, failures } = JSON.parse(readFileSync(plan.result, 'utf8'));
  if (failures > 0) console.log(`The extension's log:\n${extensionLog(profile)}\nScreenshots are in ${plan.pictures}`);
  return failures === 0 && passes > 0;
}

async function followReport({ report, result }, window) {
  let printed = 0;
  let lastHeard = Date.now();
  for (;;) {
    const ended = existsSync(result) || !window.isRunning() || Date.now() - lastHeard > SILENCE_LIMIT_MS;
    const news = readFileSync(report).subarray(printed);
    process.stdout.write(news);
    printed += news.length;
    if (news.length > 0) lastHeard = Date.now();
    if (ended) return;
    await sleep(250);
  }
}

function extensionLog(profile) {
  const logs = join(profile, 'data', 'logs');
  return readdirSync(logs, { recursive: true })
    .filter((path) => path.endsWith('Truthgate.log'))
    .map((path) => readFileSync(join(logs, path), 'utf8'))
    .join('')
    .replace(/^(.{300}).+/gm, '$1…');
}
