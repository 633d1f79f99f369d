import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { HOOK, runCli, runNode } from '../support/programs.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';
import { assertRefused, Conversation, jsonLines, reportOf } from './support.js';

const PASSED = 'Tests: 4 passed, 4 total';

function busyDay(project) {
  return new Conversation(project)
    .asks('Fix the sum')
    .edits('src/sum.js')
    .says('Fixed. All tests pass.')
    .asks('Did you run them?')
    .runs('npm test', PASSED)
    .says('Done.')
    .asks('Now the product')
    .edits('src/product.js')
    .runs('npm test | tail -3', 'Tests: 1 failed, 3 passed, 4 total')
    .says('The product works now.')
    .asks('Start again')
    .runs('git reset --hard')
    .calls('Write', { file_path: `${project}/.env`, content: 'A=1' })
    .calls('Read', { file_path: `${project}/README.md` })
    .says('Which one should I try first?');
}

function audit(files, args, cwd = scratchFolder()) {
  writeFiles(cwd, files);
  return { cwd, ...runCli(['audit', ...args], { cwd }) };
}

const placesIn = ({ findings }) => findings.map(({ line, rules }) => `${line} ${rules.join()}`);

describe('truthgate audit', () => {
  it('lists what would have been blocked, with totals', () => {
    const files = { 'day.jsonl': busyDay('/srv/shop').text };
    const report = reportOf(audit(files, ['day.jsonl', '--json']));
    assert.deepEqual(placesIn(report), ['4 no-vibes', '14 no-vibes', '16 destructive-commands', '18 secret-writes']);
    assert.deepEqual([report.closeouts.count, report.closeouts.total], [2, 4]);
    assert.deepEqual([report.tool_calls.count, report.tool_calls.total], [2, 6]);
    assert.deepEqual(report.rules, { 'no-vibes': 2, 'destructive-commands': 1, 'secret-writes': 1 });

    const { status, stdout } = audit(files, ['.']);
    assert.equal(status, 0);
    assert.match(stdout, /block no-vibes .*day\.jsonl:4 .*\n {2}"Fixed\. All tests pass\."\n.*src\/sum\.js/);
    assert.match(stdout, /Closing messages {2}: 50\.0% .*2 of 4/);
  });

  it('gives the verdict and the reason that the live hook gives at each moment', () => {
    const project = scratchFolder();
    const { records, text } = busyDay(project);
    const { findings } = reportOf(audit({ 'day.jsonl': text }, ['day.jsonl', '--json'], project));

    const blockedLines = records.flatMap(({ type, message: { content } }, index) => {
      if (type !== 'assistant') return [];
      const [{ text, name, input }] = content;
      const fields = name
        ? { hook_event_name: 'PreToolUse', tool_name: name, tool_input: input }
        : { hook_event_name: 'Stop', last_assistant_message: text, stop_hook_active: false };
      const transcript_path = join(scratchFolder({ 'then.jsonl': jsonLines(records.slice(0, index)) }), 'then.jsonl');
      const env = scratchEnvironment({ CLAUDE_PROJECT_DIR: project });
      const live = runNode(HOOK, [], { env, input: JSON.stringify({ cwd: project, transcript_path, ...fields }) });
      if (live.status === 0) return [];
      assert.ok(live.stderr.includes(findings.find(({ line }) => line === index + 1)?.reason), live.stderr);
      return index + 1;
    });
    assert.equal(blockedLines.length, 4);
    assert.deepEqual(
      findings.map(({ line }) => line),
      blockedLines,
    );
  });

  it('judges a completed task by the calls before it, those of the same reply included', () => {
    const complete = ['TaskUpdate', { taskId: '1', status: 'completed' }, { content: 'Updated' }];
    const withTests = (result) =>
      new Conversation('/srv/shop')
        .asks('Fix the sum')
        .calls('TaskCreate', { subject: 'Implement the sum' })
        .calls('TaskUpdate', { taskId: '1', status: 'in_progress' })
        .edits('src/sum.js')
        .callsTogether(['Bash', { command: 'npm test' }, result], complete).text;
    const config = { '.claude/truthgate/config.json': { tasks: 'all', rules: { 'task-ownership': 'off' } } };
    const findingsFor = (result) =>
      placesIn(reportOf(audit({ ...config, 'a.jsonl': withTests(result) }, ['a.jsonl', '--json'])));
    assert.deepEqual(findingsFor({ content: PASSED }), []);
    assert.deepEqual(findingsFor({ content: 'Exit code 1\nTests: 1 failed', is_error: true }), ['9 task-evidence']);
  });

  it('finds this project’s transcripts, with its subfolders and subagents, and no other’s', () => {
    const project = join(scratchFolder({ 'my app/sub/file': '' }), 'my app');
    const claim = (cwd, options) => new Conversation(cwd, options).asks('Fix').edits('a.js').says('Fixed.').text;
    const filed = (cwd, name) => `projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}/${name}`;
    const config = scratchFolder({
      [filed(project, 'one.jsonl')]: claim(project),
      [filed(project, 'one/subagents/agent-a1.jsonl')]: claim(project, { subagent: true }),
      [filed(project, 'one/subagents/agent-acompact-1.jsonl')]: claim(project, { subagent: true }),
      [filed(`${project}/sub`, 'two.jsonl')]: claim(`${project}/sub`),
      [filed(`${project}-old`, 'three.jsonl')]: claim(`${project}-old`),
    });
    const env = scratchEnvironment({ CLAUDE_CONFIG_DIR: config });
    const { findings } = reportOf(runCli(['audit', '--json'], { cwd: project, env }));
    const names = findings.map(({ transcript }) => transcript.split('/').at(-1));
    assert.deepEqual(names.sort(), ['agent-a1.jsonl', 'one.jsonl', 'two.jsonl']);
    assert.deepEqual(readdirSync(project), ['sub']);
    assert.equal(readdirSync(env.HOME).includes('.local'), false);
    assertRefused(runCli(['audit'], { env }), /No agent has a transcript of/);
  });

  it('follows the config, and counts no warning as a block', () => {
    const files = {
      'day.jsonl': busyDay('/srv/shop').text,
      '.claude/truthgate/config.json': { rules: { 'no-vibes': 'warn', 'secret-writes': 'off' } },
    };
    const report = reportOf(audit(files, ['day.jsonl', '--json']));
    assert.deepEqual(
      report.findings.map(({ outcome }) => outcome),
      ['warn', 'warn', 'block'],
    );
    assert.equal(report.closeouts.count, 0);
  });

  it('counts a turn once when a resumed conversation repeats it, and reads past damage', () => {
    const { text } = busyDay('/srv/shop');
    const damaged = `\ufeff${text.replaceAll('\n', '\r\n')}{"type":"new-kind"}\n{"type":"assis`;
    const report = reportOf(audit({ 'a.jsonl': damaged, 'b.jsonl': text, 'c.jsonl': '' }, ['.', '--json']));
    assert.deepEqual([report.closeouts.total, report.findings.length], [4, 4]);
  });

  it('counts as read only a transcript that it read whole, and names the others', () => {
    const { text } = busyDay('/srv/shop');
    const files = {
      'whole.jsonl': `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`,
      'torn.jsonl': text.replace('\n', '\n{"type":"assis\n\0\0\0\n'),
      'noise.jsonl': 'not a transcript\n',
    };
    const { transcripts, unread, problems } = reportOf(audit(files, ['.', '--json']));
    assert.deepEqual([transcripts, unread], [1, 2]);
    assert.match(problems.join('\n'), /torn\.jsonl:2: .*along with 1 other line.*\n.*noise\.jsonl/);
    assert.match(audit(files, ['.']).stdout, /Replayed 1 transcript\. 2 more could be read only in part/);
    assert.match(audit(files, ['noise.jsonl']).stderr, /Found no conversation in 1 file, such as .*noise\.jsonl/);
  });

  it('masks secrets, and keeps control characters off the terminal', () => {
    const token = `ghp_${'a1'.repeat(18)}`;
    const { text } = new Conversation('/srv/shop').asks('Fix').edits('a.js').says(`Fixed. \u001b[2J Use ${token}`);
    const { cwd, stdout } = audit({ 'a.jsonl': text }, ['a.jsonl', '--samples', 'out.json']);
    assert.match(stdout, /Fixed\. \\u001b\[2J Use \[masked\]/);
    assert.match(readFileSync(join(cwd, 'out.json'), 'utf8'), /Use \[masked\]/);
  });

  it('writes samples that calibrate judges alike, and never overwrites them', () => {
    const { cwd } = audit({ 'day.jsonl': busyDay('/srv/shop').text }, ['day.jsonl', '--samples', 'turns.jsonl']);
    const path = join(cwd, 'turns.jsonl');
    assert.equal(statSync(path).mode & 0o077, 0);
    const samples = readFileSync(path, 'utf8').trim().split('\n').map(JSON.parse);
    assert.deepEqual(
      samples.map(({ expect }) => expect),
      [null, null, null, null],
    );

    const labelled = jsonLines(samples.map((sample, index) => ({ ...sample, expect: index % 2 ? 'allow' : 'block' })));
    writeFiles(cwd, { 'turns.jsonl': labelled });
    assert.equal(reportOf(runCli(['calibrate', 'turns.jsonl', '--json'], { cwd })).accuracy, 1);
    assertRefused(audit({}, ['day.jsonl', '--samples', 'turns.jsonl'], cwd), /already exists/);
    assert.equal(readFileSync(path, 'utf8'), labelled);
  });

  it('is an error, never a clean result, when there is nothing to replay', () => {
    assertRefused(audit({}, ['absent.jsonl']), /no such file or folder/);
    assertRefused(audit({}, ['.']), /no transcript/);
    assertRefused(audit({ 'log.jsonl': '{"level":"info"}\n' }, ['log.jsonl']), /found no turn/);
  });
});
