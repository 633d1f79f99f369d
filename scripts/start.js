// Builds, and opens examples/ in an editor with the extension loaded. With no editor, shows the same in the terminal.
import spawn from 'cross-spawn';
import { delimiter, dirname, join } from 'node:path';
import which from 'which';

const root = join(import.meta.dirname, '..');
const examples = join(root, 'examples');

const NO_EDITOR = `
To see these findings as you type, put one of these editors on your PATH and run "npm start" again:
  code          https://code.visualstudio.com
  codium        https://vscodium.com
  code-server   micromamba install -c conda-forge code-server
Or run "npm run package", and install truthgate.vsix from the editor's Extensions view.`;

mustRun(process.execPath, ['scripts/build.js']);
const onPath = (program) => which.sync(program, { nothrow: true });
const desktop = onPath('code') ?? onPath('codium');
const codeServer = onPath('code-server');
if (desktop) openDesktop(desktop);
else if (codeServer) openCodeServer(codeServer);
else showInTerminal();

function openDesktop(editor) {
  mustRun(editor, [`--extensionDevelopmentPath=${root}`, examples, join(examples, 'vacuous.yaml')]);
}

/** It has no flag for an extension's folder, so the package goes into an extensions folder of this checkout's own. */
function openCodeServer(editor) {
  // It hangs on any Node but its own, which conda-forge's launcher takes from PATH. That launcher also splits its
  // arguments at spaces, so the paths are relative.
  const env = { ...process.env, PATH: dirname(editor) + delimiter + process.env.PATH };
  const extensions = ['--extensions-dir', '.cache/start-extensions'];
  mustRun(process.execPath, ['scripts/package.js']);
  mustRun(editor, [...extensions, '--install-extension', 'truthgate.vsix', '--force'], env);
  console.log('\nOpen the address below, and in it vacuous.yaml. The password is in the config file that it names.');
  mustRun(editor, [...extensions, '--ignore-last-opened', 'examples'], env);
}

function showInTerminal() {
  console.log('No editor was found, so here is what it would show.');
  // These examples are faulty on purpose, so exit codes 2 to 4 are results. Only 1 is a fault of ours.
  for (const args of [
    ['lint', 'examples/vacuous.yaml', 'examples/packs'],
    ['verify', 'examples/vacuous.yaml', '--no-receipt'],
    ['verify', 'examples/truthgate.yaml', '--no-receipt'],
  ]) {
    console.log(`\n$ node dist/cli.cjs ${args.join(' ')}`);
    if (run(process.execPath, ['dist/cli.cjs', ...args]) === 1) process.exitCode = 1;
  }
  console.log(NO_EDITOR);
}

function mustRun(command, args, env) {
  const status = run(command, args, env);
  if (status !== 0) process.exit(status);
}

function run(command, args, env = process.env) {
  const { status, error } = spawn.sync(command, args, { cwd: root, env, stdio: 'inherit' });
  if (error) throw error;
  return status ?? 1;
}
