import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { evaluate } from '../../../server/src/gate/checks/evaluate.ts';
import { LIMITS, MEGABYTE } from '../../../server/src/system/limits.ts';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';
import { command } from '../support.js';

const evaluateIn = (root, check) => evaluate(check, { root, env: scratchEnvironment() });

describe('a command check', () => {
  const root = scratchFolder({ 'a.txt': 'pear\n', 'plain.sh': 'true\n' });

  for (const [run, state, fields] of [
    ['test -f a.txt', 'verified'],
    ['test -f b.txt', 'failed'],
    ['test -f b.txt', 'verified', { expectExit: 1 }],
    ['true && false', 'failed'],
    ['true\nfalse', 'failed'],
    ['FRUIT=pear printenv FRUIT', 'verified'],
    ['ls *.txt', 'failed'],
    ['cat', 'verified'],
    [`sh -c 'kill -9 $$'`, 'verified', { expectExit: -9 }],
    [`sh -c 'exit 127'`, 'failed'],
    ['no-such-program', 'unverified'],
    ['true && no-such-program', 'unverified'],
    ['./plain.sh', 'unverified'],
    ['sleep 600', 'unverified', { timeoutSeconds: 0.1 }],
  ]) {
    it(`is ${state} for ${JSON.stringify(run)} ${JSON.stringify(fields) ?? ''}`, async () => {
      assert.equal((await evaluateIn(root, command(run, fields))).state, state);
    });
  }

  it('gives its words, status and output as evidence', async () => {
    const { evidence } = await evaluateIn(root, command(`printf '%s\\r\\n' "a b" $HOME`));
    assert.deepEqual(evidence, {
      argv: ['printf', '%s\\r\\n', 'a b', '$HOME'],
      exit_code: 0,
      expected_exit: 0,
      stdout_tail: 'a b\n$HOME\n',
      stderr_tail: '',
    });
  });

  it('keeps the last 2,000 whole characters of its output', async () => {
    const { evidence } = await evaluateIn(root, command(`node -p "'🍐'.repeat(3e6)"`));
    assert.equal(evidence.stdout_tail, `${'🍐'.repeat(1999)}\n`);
  });

  it('masks a token in its words and its output', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const { evidence } = await evaluateIn(root, command(`echo before ${token}`));
    assert.match(evidence.stdout_tail, /^before /);
    assert.ok(!JSON.stringify(evidence).includes(token));
  });
});

describe('a file_exists check', () => {
  const root = scratchFolder({ full: 'a', empty: '', 'folder/.hidden': '' });
  symlinkSync('nothing', join(root, 'dangling'));
  symlinkSync('loop', join(root, 'loop'));

  for (const [path, nonEmpty, state] of [
    ['empty', false, 'verified'],
    ['empty', true, 'failed'],
    ['full', true, 'verified'],
    ['folder', true, 'verified'],
    ['full/below', false, 'failed'],
    ['dangling', false, 'failed'],
    ['loop', false, 'failed'],
  ]) {
    it(`is ${state} for ${path}${nonEmpty ? ' with non_empty' : ''}`, async () => {
      assert.equal((await evaluateIn(root, { type: 'file_exists', path, nonEmpty })).state, state);
    });
  }
});

describe('a file_contains check', () => {
  const search = (root, key, text, path = 'a') => evaluateIn(root, { type: 'file_contains', path, key, text });

  for (const [content, key, text, state] of [
    ['a pear', 'contains', 'pear', 'verified'],
    ['a pear', 'contains', 'Pear', 'failed'],
    ['a pear', 'not_contains', 'pear', 'failed'],
    ['a pear', 'not_regex', 'pl.m', 'verified'],
    ['a\nb\n', 'regex', '^b', 'failed'],
    ['a\nb\n', 'regex', '(?m)^b$', 'verified'],
    ['é', 'regex', '^\\w\\Z', 'verified'],
    ['\uFEFFa\r\nb\r\n', 'regex', '\\Aa\\nb$', 'verified'],
    ['a\r\n', 'not_contains', '\r', 'failed'],
    ['a\r\n', 'not_regex', '\\r', 'failed'],
  ]) {
    it(`is ${state} for ${key} ${JSON.stringify(text)} in ${JSON.stringify(content)}`, async () => {
      assert.equal((await search(scratchFolder({ a: content }), key, text)).state, state);
    });
  }

  for (const [form, bytes] of [
    ['UTF-16 as PowerShell writes it', Buffer.from('\uFEFFfine\r\nERROR é\r\n', 'utf16le')],
    ['big-endian UTF-16', Buffer.from('\uFEFFfine\r\nERROR é\r\n', 'utf16le').swap16()],
  ]) {
    it(`reads ${form}`, async () => {
      const root = scratchFolder({ a: bytes });
      const keys = ['contains', 'regex', 'not_contains', 'not_regex'];
      const results = await Promise.all(keys.map((key) => search(root, key, 'ERROR é')));
      assert.deepEqual(
        results.map(({ state }) => state),
        ['verified', 'verified', 'failed', 'failed'],
      );
      assert.match(results[2].detail, /on line 2$/);
    });
  }

  for (const [form, bytes] of [
    ['UTF-16 with no BOM', Buffer.from('ERROR', 'utf16le')],
    ['UTF-32', Buffer.from([0xff, 0xfe, 0, 0, 0x45, 0, 0, 0])],
    ['Latin-1', Buffer.from('ERROR é', 'latin1')],
    ['a compressed file', gzipSync('ERROR é'.repeat(50))],
  ]) {
    it(`is unverified for ${form}`, async () => {
      for (const key of ['contains', 'not_contains', 'not_regex']) {
        const { state, detail } = await search(scratchFolder({ a: bytes }), key, 'ERROR é');
        assert.equal(state, 'unverified');
        assert.match(detail, /not UTF-8 text/);
      }
    });
  }

  it('finds a text that spans two reads, and gives its line', async () => {
    const root = scratchFolder({ a: `one\n${'x'.repeat(MEGABYTE - 7)}é\r\npear` });
    assert.match((await search(root, 'contains', 'é\npear')).detail, /on line 2$/);
  });

  it('is unverified, even for absence, where there is no regular file', async () => {
    const root = scratchFolder({ 'folder/a': '' });
    execFileSync('mkfifo', [join(root, 'pipe')]);
    for (const path of ['missing', 'folder', 'pipe']) {
      assert.equal((await search(root, 'not_contains', 'pear', path)).state, 'unverified');
    }
  });

  it('refuses a regex on a file past the limit', async () => {
    const root = scratchFolder({ a: '' });
    truncateSync(join(root, 'a'), LIMITS.regexSearchedBytes + 1);
    assert.match((await search(root, 'regex', 'pear')).detail, /limit of 256 MB/);
  });

  it('stops a search that does not end', async () => {
    const { state, detail } = await search(scratchFolder({ a: 'a'.repeat(80) }), 'regex', '(a+)+\\1b');
    assert.equal(state, 'unverified');
    assert.match(detail, /limit of 2000 ms/);
  });
});
