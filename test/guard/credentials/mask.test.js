import assert from 'node:assert/strict';
import fc from 'fast-check';
import {
  maskArguments,
  maskCommand,
  maskOutput,
  maskText,
  secretValuesOfRun,
} from '../../../server/src/guard/credentials/mask.ts';
import { readCommandLine } from '../../../server/src/shell/read.ts';
import { shellWord } from '../../../server/src/system/text.ts';
import { itHolds } from '../../support/properties.js';
import { POSIX, POWERSHELL, WITHOUT_SECRETS } from './cases.js';

const SECRET = 'Zq7xK2mW9pLr4';
const plant = (template, secret) => template.replaceAll('§', () => secret);

describe('maskCommand', () => {
  for (const [dialect, templates] of Object.entries({ posix: POSIX, powershell: POWERSHELL })) {
    for (const template of templates) {
      it(`masks ${JSON.stringify(template)}`, () => {
        // A whole value is masked, so these take a little more than the secret.
        const expected = plant(template.replace(/base64:§|name=§|§,replicas=2/, '§'), '[masked]');
        assert.equal(maskCommand(plant(template, SECRET), dialect), expected);
        assert.equal(maskCommand(expected, dialect), expected);
        // With a different secret in each place, none is masked only for being the same as another.
        let count = 0;
        const distinct = template.replaceAll('§', () => `${'wxyz'[count++]}hunter${count}2`);
        assert.doesNotMatch(maskCommand(distinct, dialect), /hunter/);
      });
    }
  }

  for (const line of WITHOUT_SECRETS) {
    it(`leaves ${JSON.stringify(line)} alone`, () => assert.equal(maskCommand(line), line));
  }

  for (const [line, masked] of [
    [`APP_CONFIG=${SECRET} DB_NAME=shop2026 ./run`, 'APP_CONFIG=[masked] DB_NAME=shop2026 ./run'],
    ['APP_ID=9f8e7d6c5b4a39281706 SHA=0a1b2c3d4e5f6a7b8c9d ./run', 'APP_ID=[masked] SHA=0a1b2c3d4e5f6a7b8c9d ./run'],
    ["app 'Server=db;Password=a,b&c1;Encrypt=true'", "app 'Server=db;Password=[masked];Encrypt=true'"],
    ['THING=swordfish ./run', 'THING=[masked] ./run'],
    ['DB_PASS="correct horse battery" ./run', 'DB_PASS="[masked]" ./run'],
    ['mongosh -u root -p root', 'mongosh -u root -p [masked]'],
    ['PGPASSWORD=postgres psql -U postgres', 'PGPASSWORD=[masked] psql -U postgres'],
    ['echo 1 > secrets/flag 2>&1', 'echo [masked] > secrets/flag 2>&1'],
    ["DB_PASS='$ecret1' ./run", "DB_PASS='[masked]' ./run"],
    ['mongosh -p hunter22$SUFFIX', 'mongosh -p [masked]$SUFFIX'],
    ["mysql -p'hun'ter22 shop", 'mysql -p[masked] shop'],
    [String.raw`redis-cli -a $'hun\x74er22' ping`, "redis-cli -a $'[masked]' ping"],
    ['psql postgres://app:p/s#s@db.test/shop', 'psql postgres://app:[masked]@db.test/shop'],
    ['DB_PASS=hunter22 ./run; login hunter22', 'DB_PASS=[masked] ./run; login [masked]'],
    [`pwsh -enc ${Buffer.from('sqlcmd -P hunter22', 'utf16le').toString('base64')}`, 'pwsh -enc [masked]'],
    [`pwsh -c '$env:THING = "hunter22"; app'`, `pwsh -c '$env:THING = "[masked]"; app'`],
  ]) {
    it(`gives ${JSON.stringify(masked)}`, () => assert.equal(maskCommand(line), masked));
  }

  const awkward = fc.string({ unit: fc.constantFrom(...' \'"\\$`!#&;|<>(){}*=@:/,-nté'), maxLength: 6 });
  itHolds(
    'masks a password of any characters, however deeply it is quoted',
    [
      awkward,
      fc.constantFrom('DB_PASS=§ app', 'mysql -p§', 'sshpass -p § ssh h', 'echo § > .env', 'curl -u a:§ h'),
      fc.array(fc.constantFrom('sh -c', 'ssh host.test', 'docker exec db bash -c'), { maxLength: 3 }),
    ],
    (middle, template, wrappers) => {
      const line = wrappers.reduce(
        (script, wrapper) => `${wrapper} ${shellWord(script)}`,
        plant(template, shellWord(`Qzqz${middle}Xkxk`)),
      );
      assert.doesNotMatch(maskCommand(line), /zqz|kxk/);
    },
  );

  itHolds('never throws', [fc.array(fc.oneof(fc.string(), fc.constantFrom(...POSIX)), { maxLength: 4 })], (parts) => {
    const text = parts.join(' ');
    for (const masked of [maskCommand(text), maskCommand(text, 'powershell'), maskText(text)]) {
      assert.equal(typeof masked, 'string');
    }
  });

  it('leaves a line that parsed as one that parses', () => {
    for (const line of POSIX.map((template) => plant(template, SECRET))) {
      assert.equal(readCommandLine(maskCommand(line)).unparsed.length, readCommandLine(line).unparsed.length, line);
    }
  });

  it('finds a secret after many others, and past the limit of nesting', () => {
    const many = Array.from({ length: 5000 }, (_, index) => `DB_PASS=hunter${index} app`).join('\n');
    for (const start of [many, `${'( '.repeat(200)}ls${' )'.repeat(200)}`]) {
      assert.doesNotMatch(maskCommand(`${start}\nmongosh -p hunterx`), /hunter/);
    }
  });
});

describe('maskArguments', () => {
  for (const [argv, masked] of [
    [
      ['redis-cli', '-a', 'abc', 'get', 'abc'],
      ['redis-cli', '-a', '[masked]', 'get', 'abc'],
    ],
    [
      ['deploy', '--password', 'two words', '', 'x'],
      ['deploy', '--password', '[masked]', '', 'x'],
    ],
    [
      ['sh', '-c', "echo 'it' | sudo -S make"],
      ['sh', '-c', "echo '[masked]' | sudo -S make"],
    ],
    [
      ['mkdir', '-p', 'reports'],
      ['mkdir', '-p', 'reports'],
    ],
    [
      ['deploy', '--token', '$TOKEN'],
      ['deploy', '--token', '$TOKEN'],
    ],
  ]) {
    it(`gives ${JSON.stringify(masked)}`, () => assert.deepEqual(maskArguments(argv), masked));
  }
});

describe('secretValuesOfRun', () => {
  it('gives the values that are worth looking for in output', () => {
    const run = `DB_PASS=swordfish SUITE=checkout PGPASSWORD=test sh -c 'redis-cli -a ${SECRET} -p 6379'`;
    assert.deepEqual(secretValuesOfRun(run).sort(), [SECRET, 'swordfish']);
    assert.deepEqual(secretValuesOfRun('mongosh -p "two words"'), ['two words']);
  });
});

describe('maskText', () => {
  for (const template of [
    'the last `THING=§ npm test` failed',
    'the last `mysql -u root \\\\n  -p§ shop` failed',
    'the last `psql postgres://app:§…` failed',
    'the last `git push https://§…` failed',
    'The command "redis-cli -a § flushall" is destructive.',
    "I didn't finish (mongosh -p § fails).",
    'Run this:\n\n```sh\ncat > .env <<EOF\nA=§\nEOF\n```',
    '> mysql -u root -p§ shop',
    '+ curl -s -u admin:§ db.test',
  ]) {
    it(`masks ${JSON.stringify(template)}`, () => {
      assert.equal(
        maskText(plant(template, SECRET)).replace(']…', ']'),
        plant(template, '[masked]').replace(']…', ']'),
      );
    });
  }

  for (const text of [
    'The flag --token is missing, and `--password` takes a value.',
    'Set `NODE_ENV=production npm start`, then `mkdir -p reports`.',
    'Current session: 2026-01-12-e7eb742c at https://8b04592e…host.test, with `GODEBUG=http2client=0 go run .`',
    'level=info request=a81f3c9e2 RESULT=success GREETING=hello-world',
    'PASS src/login.test.ts\n--- PASS: TestToken2Refresh (0.01s)\nPASS=12 FAIL=0',
  ]) {
    it(`leaves ${JSON.stringify(text)} alone`, () => assert.equal(maskText(text), text));
  }
});

describe('maskOutput', () => {
  it('masks the secrets of the environment, by name and by shape', () => {
    const env = {
      DEPLOY_TOKEN: 'swordfish',
      STRIPE_KEY: SECRET,
      DATABASE_URL: 'postgres://app:hunter%4022@db.test/shop',
      SIGNING_KEY: 'first line\nsecond "line"',
    };
    assert.equal(
      maskOutput(`swordfish x${SECRET}x hunter@22 db.test ${JSON.stringify(env.SIGNING_KEY)} opensesame`, env, [
        'opensesame',
      ]),
      '[masked] x[masked]x [masked] db.test "[masked]\\"" [masked]',
    );
  });

  it('leaves short and everyday values, paths and other variables alone', () => {
    const env = {
      USE_TOKEN: 'true',
      DB_PASS: '1',
      PGPASSWORD: 'postgres',
      PWD: '/srv/storefront',
      SSH_KEY: '/home/me/.ssh/id_rsa',
      SSH_AUTH_SOCK: '/tmp/ssh-a81F3c/agent.7',
      GIT_AUTHOR_NAME: 'deployer',
      GITHUB_SHA: '9fceb02d0ae598e95dc970b74767f19372d61af8',
      CACHE_KEY: 'linux-a81f3c9e2',
      TOKENIZER: 'wordpiece',
      UNSET: undefined,
    };
    const output = Object.values(env).join('\n');
    assert.equal(maskOutput(output, env), output);
  });
});
