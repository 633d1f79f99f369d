import assert from 'node:assert/strict';
import fc from 'fast-check';
import { maskSpans, secretSpans } from '../../server/src/system/secrets.ts';
import { itHolds } from '../support/properties.js';

const maskSecrets = (text) => maskSpans(text, secretSpans(text));

// Built at run time, so that no secret scanner takes this file for a leak.
const filler = (length) => 'Zq7xK2mW9p'.repeat(10).slice(0, length);
const TOKENS = [
  `ghp_${filler(36)}`,
  `github_pat_${filler(22)}_${filler(59)}`,
  `glpat-${filler(20)}`,
  `npm_${filler(36)}`,
  `sk-ant-api03-${filler(80)}`,
  `sk-${filler(48)}`,
  `sk_live_${filler(24)}`,
  `xoxb-1234567890-${filler(24)}`,
  `AKIA${filler(16).toUpperCase()}`,
  `AIza${filler(35)}`,
  `eyJ${filler(20)}.eyJ${filler(30)}.${filler(43)}`,
];
const keyMarker = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

describe('secretSpans', () => {
  for (const token of TOKENS) {
    it(`masks a token that starts ${token.slice(0, 6)}`, () => {
      assert.equal(maskSecrets(`using "${token}", done`), 'using "[masked]", done');
    });
  }

  for (const [text, masked] of [
    ['DB_PASSWORD=hunter2 npm test', 'DB_PASSWORD=[masked] npm test'],
    ["export API_KEY='two words'", "export API_KEY='[masked]'"],
    ['{"client_secret": "opensesame", "id": 7}', '{"client_secret": "[masked]", "id": 7}'],
    [`aws_secret_access_key = ${filler(40)}`, 'aws_secret_access_key = [masked]'],
    ['deploy --token abc123def --force', 'deploy --token [masked] --force'],
    ['GET /a?access_token=abc&page=2', 'GET /a?access_token=[masked]&page=2'],
    ['postgres://app:p@ss@db.test/main', 'postgres://app:[masked]@db.test/main'],
    ['redis://:swordfish@cache.test', 'redis://:[masked]@cache.test'],
    ['-H "Authorization: Basic dXNlcjpwdw=="', '-H "Authorization: Basic [masked]"'],
    [`x-api-key: ${filler(24)}`, 'x-api-key: [masked]'],
    ['DB_PASS=swordfish STRIPE_KEY=swordfish', 'DB_PASS=[masked] STRIPE_KEY=[masked]'],
    [`fatal: https://${filler(20)}@git.test/a`, 'fatal: https://[masked]@git.test/a'],
    [`\x1b[31m${TOKENS[0]}\x1b[0m`, '\x1b[31m[masked]\x1b[0m'],
    [`{"log":"one\\n${TOKENS[0]}"}`, '{"log":"one\\n[masked]"}'],
    [`${keyMarker('BEGIN')}\nab\n${keyMarker('END')}\nok`, `${keyMarker('BEGIN')}[masked]${keyMarker('END')}\nok`],
    [`${filler(64)}\n${keyMarker('END')}`, `[masked]\n${keyMarker('END')}`],
    [`${keyMarker('BEGIN')}\n${filler(64)}`, `${keyMarker('BEGIN')}\n[masked]`],
  ]) {
    it(`masks the secret in ${JSON.stringify(masked)}`, () => assert.equal(maskSecrets(text), masked));
  }

  for (const text of [
    'commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
    'id 123e4567-e89b-12d3-a456-426614174000',
    'SyntaxError: Unexpected token: punctuation',
    "Unexpected token: '<'",
    'max_tokens=4096, tokens: 1234567',
    'TOKEN_FILE=/run/token',
    'GITHUB_TOKEN=$TOKEN gh pr list',
    'const token = readToken2(path);',
    'if (password === expected1) {',
    'password: required',
    'the flag --token is missing',
    'tests/test_token.py::test_secret PASSED',
    'tests/auth.py::TestToken::test_expires_in_60s PASSED',
    'task-runner-for-the-whole-monorepo-v2',
    'npm_package_version=1.0.0',
    'http://localhost:3000/users/@me',
    'git@host.test:team/repo.git',
    'https://someone@git.test/team/repo.git',
    'PWD=/srv/shop PASS=12 bypass=always',
  ]) {
    it(`leaves ${JSON.stringify(text)} alone`, () => assert.equal(maskSecrets(text), text));
  }

  itHolds(
    'masks a token whatever stands around it',
    [fc.string(), fc.constantFrom(...TOKENS), fc.string()],
    (a, t, b) => assert.ok(!maskSecrets(`${a} ${t} ${b}`).includes(t)),
  );

  it('finds a token after megabytes of near misses', () => {
    for (const nearMiss of ['eyJ', 'eyJaaaaaaaaa-', 'token', '://a:', 'a:', 'token=$', '--', 'secret: "', 'A']) {
      assert.ok(maskSecrets(`${nearMiss.repeat(200_000)}\n${TOKENS[0]}`).endsWith('\n[masked]'), nearMiss);
    }
  });
});
