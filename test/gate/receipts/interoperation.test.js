import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { appendReceipt } from '../../../server/src/gate/receipts/append.ts';
import { canonicalJson, parseExactly } from '../../../server/src/gate/receipts/canonical.ts';
import { checkChain } from '../../../server/src/gate/receipts/chain.ts';
import { samplesOf } from '../../support/properties.js';
import { anchoredLog, linesOf, python, runNamed } from './support.js';

describe('receipts and the Python tool', () => {
  it('take turns extending one log', async () => {
    const { logPath } = await anchoredLog(0);
    const pythonRun = 'extend(sys.argv[1], {"checks": [{"confidence": 1.0, "name": "naïve 😀"}], "exit_code": 0})';
    python(pythonRun, [logPath]);
    await appendReceipt(runNamed('ours'), { logPath });
    python(pythonRun, [logPath]);
    assert.deepEqual(await checkChain(logPath), { valid: true, entries: 3, summary: 'chain valid, 3 entries' });
  });

  it('writes confidence as a float and exit codes as integers', async () => {
    const { logPath } = await anchoredLog(1);
    const script = 'entry = check(sys.argv[1])[0]; print(repr(entry["checks"][0]["confidence"]), entry["exit_code"])';
    assert.equal(python(script, [logPath]).trim(), '1.0 0');
  });

  it('writes any text so that Python can check it', async () => {
    const { logPath } = await anchoredLog(0);
    const texts = [
      '\u2028\u2029\u0085',
      'cut \ud83d',
      '\0\x1b\x7f"\\/',
      ...samplesOf(fc.string({ unit: 'binary' }), 30),
    ];
    for (const text of texts) await appendReceipt(runNamed(text, { stdout_tail: text }), { logPath });
    assert.equal(Number(python('print(len(check(sys.argv[1])))', [logPath])), texts.length);
  });

  it('reads an entry in which Python left U+2028 raw', async () => {
    const { logPath } = await anchoredLog(0);
    python('extend(sys.argv[1], {"name": "a\\u2028b\\u0085c"})', [logPath]);
    assert.equal((await checkChain(logPath)).valid, true);
  });

  it('spells every JSON value as Python does', () => {
    const floats = samplesOf(fc.double({ noNaN: true, noDefaultInfinity: true }), 500).map((x) => x.toExponential());
    const edges = ['1', '1.0', '-0', '-0.0', '1E2', '0.0001', '0.00001', '1e16', '9999999999999998.0', '1'.repeat(40)];
    const keys = '{"\uffff":1,"😀":2,"10":3,"9":4,"__proto__":5,"a":6,"a":7,"":8}';
    const values = samplesOf(fc.json({ stringUnit: 'binary' }), 300);
    const texts = [...floats, ...edges, keys, ...values].map((value) => `{"v": ${value}}`);
    const script = 'print(json.dumps([canonical(json.loads(text)) for text in json.load(sys.stdin)]))';
    assert.deepEqual(
      texts.map((text) => canonicalJson(parseExactly(text))),
      JSON.parse(python(script, [], JSON.stringify(texts))),
    );
  });

  it('writes the anchor byte for byte as Python would', async () => {
    const { folder, anchorPath } = await anchoredLog(0);
    await appendReceipt(runNamed('one'), { logPath: `${folder}/reçus 😀.jsonl`, anchorPath });
    const script = `
text = open(sys.argv[1]).read()
assert text == json.dumps(json.loads(text), sort_keys=True, indent=2) + "\\n"
print(*json.loads(text))`;
    assert.equal(python(script, [anchorPath]).trim(), 'count head_hash receipt written_at');
  });

  it('is not held up by the lock file that Python leaves, and keeps it', async () => {
    const { logPath } = await anchoredLog(1);
    writeFileSync(`${logPath}.lock`, '');
    await appendReceipt(runNamed('two'), { logPath });
    assert.equal(linesOf(logPath).length, 2);
    assert.ok(statSync(`${logPath}.lock`).isFile());
  });

  it('waits for a Python run that is replacing the log', async function () {
    if (spawnSync('flock', ['--version']).error) this.skip();
    const { logPath } = await anchoredLog(1);
    const replaceSlowly = `
import fcntl, os, sys, time
log = sys.argv[1]
lock = open(log + ".lock", "w")
fcntl.flock(lock, fcntl.LOCK_EX)
old = open(log, "rb").read()
print(flush=True)
time.sleep(0.5)
with open(log + ".new", "wb") as new: new.write(old)
os.replace(log + ".new", log)`;
    const child = spawn('python3', ['-c', replaceSlowly, logPath]);
    await once(child.stdout, 'data');
    await Promise.all([appendReceipt(runNamed('two'), { logPath }), once(child, 'exit')]);
    assert.equal((await checkChain(logPath)).entries, 2);
  });
});
