import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { appendReceipt } from '../../../server/src/gate/receipts/append.ts';
import { scratchFolder } from '../../support/scratch.js';

export function runNamed(name, evidence = {}) {
  const check = { name, verdict: 'verified', confidence: 1, detail: '', evidence };
  return { spec: 'truthgate.yaml', exit_code: 0, checks: [check], constant_findings: [] };
}

/** A log of `count` runs and its anchor, in a new folder. */
export async function anchoredLog(count) {
  const folder = scratchFolder();
  const target = { logPath: join(folder, 'log.jsonl'), anchorPath: join(folder, 'anchor.json') };
  for (let run = 1; run <= count; run++) await appendReceipt(runNamed(`run ${run}`), target);
  return { folder, ...target };
}

export function linesOf(path) {
  return readFileSync(path, 'utf8').split('\n').filter(Boolean);
}

/** The format as Python's own `json` module gives it, which is what the Python tool relies on. */
const PYTHON_FORMAT = `
import hashlib, json, sys
def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
def digest(entry):
    body = {key: entry[key] for key in entry if key != "hash"}
    return hashlib.sha256((entry["prev_hash"] + canonical(body)).encode()).hexdigest()
def check(path):
    head, entries = "0" * 64, [json.loads(line) for line in open(path, encoding="utf-8").read().splitlines()]
    for entry in entries:
        assert entry["prev_hash"] == head and entry["hash"] == digest(entry), entry
        head = entry["hash"]
    return entries
def extend(path, entry):
    open(path, "a").close()
    entry["prev_hash"] = (check(path) or [{"hash": "0" * 64}])[-1]["hash"]
    entry["hash"] = digest(entry)
    with open(path, "a", encoding="utf-8") as log:
        log.write(canonical(entry) + "\\n")
`;

export function python(script, args = [], input = '') {
  const { status, stdout, stderr } = spawnSync('python3', ['-X', 'utf8', '-c', PYTHON_FORMAT + script, ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  assert.equal(status, 0, stderr);
  return stdout;
}
