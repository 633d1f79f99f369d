import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '../support/language-server.js';
import { runCli } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';

const running = (run) => `checks:\n  - name: a\n    type: command\n    run: ${run}\n`;
const VACUOUS = running('touch ran || true');

function lint(files, ...args) {
  const cwd = scratchFolder(files);
  const result = runCli(['lint', ...args], { cwd });
  return { ...result, cwd, findings: args.includes('--json') && result.stdout ? JSON.parse(result.stdout) : undefined };
}

describe('truthgate lint', () => {
  it('prints findings as JSON, counted from 1, exits 2 for an error, and runs nothing', () => {
    const { status, findings, cwd } = lint({ 'gate.yml': VACUOUS }, 'gate.yml', '--json');
    const [{ message, ...place }] = findings;
    assert.deepEqual(place, {
      file: 'gate.yml',
      line: 4,
      column: 20,
      endLine: 4,
      endColumn: 27,
      severity: 'error',
      code: 'command-cannot-fail',
    });
    assert.match(message, /can never fail/);
    assert.deepEqual([status, findings.length, existsSync(join(cwd, 'ran'))], [2, 1, false]);
  });

  it('exits 0 for a clean spec, and for warnings', () => {
    const clean = lint({ 'truthgate.yaml': running('make') });
    assert.deepEqual([clean.status, clean.stdout], [0, 'No findings in 1 file.\n']);
    const warned = lint({ 'truthgate.yaml': running('ls *.md') }, '--json');
    assert.deepEqual([warned.status, warned.findings[0].severity], [0, 'warning']);
  });

  it('marks the fault under its line, and lets no control character through', () => {
    const { stdout } = lint({ 'truthgate.yaml': running('make \u001b[2J || true') });
    assert.match(stdout, /^truthgate\.yaml:4:20: error: .* \[command-cannot-fail\]\n/);
    assert.ok(
      stdout.endsWith(`    run: make \\u001b[2J || true\n${' '.repeat(24)}^^^^^^^\n\n1 error in 1 file.\n`),
      stdout,
    );
  });

  it('searches folders for specs and packs, but not dependencies or other files', () => {
    const wanted = ['.claude/truthgate/packs/destructive/a.txt', 'api/ci.truthgate.yml', 'truthgate.yaml'];
    const others = ['node_modules/a/truthgate.yaml', '.claude/worktrees/a/truthgate.yaml', 'compose.yaml', 'notes.txt'];
    const files = Object.fromEntries(
      [...wanted, ...others].map((name) => [name, name.endsWith('txt') ? '(' : VACUOUS]),
    );
    for (const paths of [[], ['.', 'api']]) {
      const found = lint(files, ...paths, '--json').findings.map(({ file }) => file.replaceAll('\\', '/'));
      assert.deepEqual([...new Set(found)], wanted);
    }
  });

  it('sets severities', () => {
    const { status, findings } = lint({ 'truthgate.yaml': VACUOUS }, '--rule', 'command-cannot-fail=info', '--json');
    assert.deepEqual([status, findings[0].severity], [0, 'info']);
  });

  it('gives the same places with a BOM and CRLF', () => {
    const text = 'checks: [{ name: a, type: command, run: "true" },\n  { name: b }]\n';
    const findingsIn = (content) => lint({ 'truthgate.yaml': content }, '--json').findings;
    const clean = findingsIn(text);
    assert.equal(clean.length, 2);
    assert.deepEqual(findingsIn(`\ufeff${text.replaceAll('\n', '\r\n')}`), clean);
  });

  it('reports a file that it cannot read as an error, and goes on', () => {
    const files = { 'a.yaml': Buffer.from([0x23, 0xe9]), 'b.yaml': ' '.repeat(6 * 1024 * 1024), 'c.yaml': VACUOUS };
    const { status, findings } = lint(files, ...Object.keys(files), '--json');
    assert.equal(status, 2);
    assert.match(findings.map(({ message }) => message).join('\n'), /not UTF-8.*\n.*limit of 5 MB.*\n.*never fail/);
  });

  for (const [args, message] of [
    [['gone.yaml'], /gone\.yaml: no such file/],
    [[], /found no truthgate\.yaml and no pack/],
    [['--rule', 'mising-path=off'], /Did you mean "missing-path"/],
    [['--rule', 'missing-path'], /error, warning, info, hint or off/],
    [['--fast'], /unknown option/],
  ]) {
    it(`exits 1 for "lint ${args.join(' ')}" in an empty folder`, () => {
      const { status, stdout, stderr } = lint({}, ...args, '--json');
      assert.deepEqual([status, stdout], [1, '']);
      assert.match(stderr, message);
    });
  }

  it('finds what the editor shows', async () => {
    const text = `${VACUOUS}  - { name: é😀, type: file_contains, path: gone, regex: '^(?!.*x)|' }\n`;
    const { findings, cwd } = lint({ 'truthgate.yaml': text }, '--json');
    const server = await startServer({ folder: cwd });
    const shown = await server.open('truthgate.yaml', text).diagnostics((all) => all.length >= findings.length);
    await server.stop();
    assert.equal(findings.length, 4);
    assert.deepEqual(
      shown.map(({ range: { start, end }, code, message }) => [
        start.line + 1,
        start.character + 1,
        end.character + 1,
        code,
        message,
      ]),
      findings.map(({ line, column, endColumn, code, message }) => [line, column, endColumn, code, message]),
    );
  });
});
