// Packages the extension, installs it in a real VS Code and runs the suite there, one window for each session.
// Name sessions (`node test/editor/run.js restricted`) to run only those; TRUTHGATE_GREP picks tests by title.
import { execSync } from 'node:child_process';
import { ROOT } from '../support/programs.js';
import { findEditor } from './harness/find-editor.js';
import { runSession } from './harness/session.js';
import { SESSIONS } from './sessions.js';

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SESSIONS);
const unknown = names.find((name) => !Object.hasOwn(SESSIONS, name));
if (unknown) throw new Error(`There is no session "${unknown}". Choose from ${Object.keys(SESSIONS).join(', ')}.`);

// Exiting, unlike dying of the signal, runs the handlers that stop the editor and remove its folders.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

try {
  execSync('npm run --silent build && node scripts/package.js', { cwd: ROOT, stdio: ['ignore', 'ignore', 'inherit'] });
  const editor = await findEditor();
  for (const name of names) {
    console.log(`\nSession "${name}", in ${editor.name}`);
    if (!(await runSession(editor, name))) process.exitCode = 1;
  }
} catch (error) {
  console.error(`The editor suite did not run to its end. ${error.message}`);
  process.exitCode = 1;
}
