// VS Code calls `run` inside its extension host, whose console nobody sees: the report goes through a file.
const { appendFileSync, readdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { format } = require('node:util');

const MOST_FAILURES = 8;

const plan = JSON.parse(process.env.TRUTHGATE_SUITE);
const print = (...parts) => appendFileSync(plan.report, `${format(...parts)}\n`);

exports.run = async () => {
  const result = await runMocha().catch((error) => {
    print(error);
    return { passes: 0, failures: 1 };
  });
  writeFileSync(plan.result, JSON.stringify(result));
};

async function runMocha() {
  const { default: Mocha } = await import('mocha');
  const { rootHooks } = await import('../support/root-hooks.js');
  Mocha.reporters.Base.consoleLog = print;

  const mocha = new Mocha({ timeout: 300_000, slow: 300_000, color: false, forbidOnly: true, forbidPending: true });
  mocha.rootHooks(rootHooks);
  if (plan.grep) mocha.grep(plan.grep);
  const folder = join(__dirname, '..', plan.session);
  for (const file of readdirSync(folder).sort()) mocha.addFile(join(folder, file));

  await mocha.loadFilesAsync();
  return new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
    // Each failure takes a long wait, so a broken extension must not go through every test.
    runner.on('fail', (_, error) => {
      print(error.message.replace(/^/gm, '        '));
      if (runner.stats.failures >= MOST_FAILURES) runner.abort();
    });
  });
}
