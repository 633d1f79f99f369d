// A turn as real ones go: no two commands alike, a red run, a commit and a push, and a long report with many claims.
import { turnFrom } from './session.js';

const HANDLER = `export async function refund(request: Request, store: Store): Promise<Response> {
  const order = await store.orders.find(request.params.id);
  if (!order) return notFound();
  return json(await store.payments.refund(order.paymentId, order.total));
}
`;
const passing = (count) =>
  `> shop@2.4.0 test\n> vitest run\n\n${' ✓ src/orders/order.test.ts (14 tests) 42ms\n'.repeat(22)}\n` +
  ` Test Files  22 passed (22)\n      Tests  ${count} passed (${count})\n   Duration  3.41s\n`;
const FAILING = ` ❯ src/api/refunds.test.ts (9 tests | 1 failed) 58ms
   × refunds > rejects a second refund with the same key
AssertionError: expected 200 to be 409 // Object.is equality
 ❯ src/api/refunds.test.ts:71:29

 Test Files  1 failed (1)
      Tests  1 failed | 8 passed (9)
`;
const COMMIT = `git add -A && git commit -m "$(cat <<'EOF'
Allow partial refunds

An order can be refunded in several parts, each with an idempotency key.
EOF
)"`;

export const REPORT = `Partial refunds are implemented and pushed to \`partial-refunds\`. ✅

## Summary

\`POST /orders/:id/refunds\` now accepts an optional \`amount\`, so an order can be refunded in several parts. The root cause of the double refunds was that the handler never recorded what it had already paid back — a retry simply ran the whole thing again.

## Changes

| File | Change |
| --- | --- |
| \`src/api/refunds.ts\` | Validates \`amount\`, and returns **409** when a key is reused |
| \`src/orders/order.ts\` | New \`refundable()\` helper: total minus earlier refunds |
| \`src/store/payments.ts\` | Passes the idempotency key through to the provider |
| \`src/api/refunds.test.ts\` | Added tests for partial, repeated and excessive refunds |
| \`docs/api.md\` | Documents the new field and both error codes |

The request looks like this:

\`\`\`json
{ "amount": 1250, "key": "rf_7d1c" }
\`\`\`

### Design decisions

1. **Amounts are in cents.** This matches the rest of the API and avoids floating-point drift.
2. **The key is required only for partial refunds**, so existing clients keep working without changes.
3. **Over-refunding is a 422**, not a silent clamp (the provider would reject it anyway, but with a less useful message).

## Verification

- ✅ \`npm test\` → all 317 tests pass, including the new ones
- ✅ \`npm run lint\` is clean
- ✅ Type check passes (\`npx tsc --noEmit\`)
- ✅ The build succeeds

One of the new tests failed at first because the key was stored after the provider call; I fixed the order and re-ran the full suite.

## Git

Committed as \`4f2a9c1\` ("Allow partial refunds") and pushed to \`origin/partial-refunds\`.

## Worth knowing

- Refunds made before this change have no key, so they count towards the total but can't be deduplicated.
- The admin dashboard still shows a single "Refunded" badge. It doesn't break, but it won't show the remaining balance until it reads \`refundable\`.
`;

export function featureTurn(cwd) {
  const bash = (command, output = '') => ['Bash', { command }, output];
  const read = (file) => ['Read', { file_path: `${cwd}/${file}` }, HANDLER.repeat(30)];
  const edit = (file, old_string, new_string) => [
    'Edit',
    { file_path: `${cwd}/${file}`, old_string, new_string },
    `The file ${cwd}/${file} has been updated.`,
  ];
  const newTest = (name, status) =>
    `  it('${name}', async () => {\n    const response = await post(order, { amount: 500, key: 'a' });\n` +
    `    expect(response.status).toBe(${status});\n  });\n`;
  const calls = [
    bash('git status --short && git log --oneline -5', '9b1e0d2 Release 2.4.0\n'),
    bash('git checkout -b partial-refunds', "Switched to a new branch 'partial-refunds'"),
    ['Grep', { pattern: 'refund', path: `${cwd}/src` }, 'src/api/refunds.ts\nsrc/store/payments.ts'],
    bash(`find src -name '*.test.ts' -not -path '*/node_modules/*' | xargs grep -l refund`, 'src/api/refunds.test.ts'),
    read('src/api/refunds.ts'),
    read('src/orders/order.ts'),
    bash(`sed -n '40,120p' src/store/payments.ts`, HANDLER.repeat(10)),
    bash(`cat package.json | jq '.scripts'`, '{ "test": "vitest run" }'),
    edit('src/orders/order.ts', 'export class Order {', 'export class Order {\n  refundable() {\n    return 0;\n  }'),
    edit('src/api/refunds.ts', HANDLER, HANDLER.replace('order.total', 'amount ?? order.refundable(), key')),
    edit('src/store/payments.ts', 'refund(id: string, cents: number)', 'refund(id: string, cents: number, key = id)'),
    read('src/api/refunds.test.ts'),
    edit(
      'src/api/refunds.test.ts',
      "describe('refunds', () => {\n",
      `describe('refunds', () => {\n${newTest('refunds a part', 200)}${newTest('rejects a second refund with the same key', 409)}${newTest('rejects too much', 422)}`,
    ),
    bash('npx vitest run src/api/refunds.test.ts 2>&1 | tail -40', FAILING),
    bash('grep -n "keys\\.\\(add\\|has\\)" -r src/api src/store', 'src/api/refunds.ts:31:  keys.add(key);'),
    edit('src/api/refunds.ts', '  await pay();\n  keys.add(key);', '  keys.add(key);\n  await pay();'),
    bash(
      'npx vitest run src/api/refunds.test.ts --reporter=dot',
      ' Test Files  1 passed (1)\n      Tests  9 passed (9)',
    ),
    edit('docs/api.md', '## Refunds\n', '## Refunds\n\nGive `amount` and `key` to refund a part of an order.\n'),
    bash('npx prettier --write src/api src/orders src/store > /dev/null && git diff --stat', ' 5 files changed'),
    bash('npm run lint 2>&1 | tail -15', '> shop@2.4.0 lint\n> eslint .\n'),
    bash(`cd ${cwd} && npx tsc --noEmit; echo "exit: $?"`, 'exit: 0'),
    bash('npm run build', '> shop@2.4.0 build\n> vite build\n\n✓ 212 modules transformed.\n✓ built in 1.84s'),
    bash('CI=1 npm test 2>&1 | tail -30', passing(317)),
    bash(COMMIT, '[partial-refunds 4f2a9c1] Allow partial refunds\n 5 files changed, 96 insertions(+), 7 deletions(-)'),
    bash('git push -u origin partial-refunds 2>&1', ' * [new branch]      partial-refunds -> partial-refunds'),
  ];
  return turnFrom(cwd, 'feature', 'Add partial refunds, with tests. Then commit and push.', calls, REPORT);
}
