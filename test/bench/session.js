// An agent's session as Claude Code records it, and what the agent says at its end.

const SOURCE = 'export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n';
const TESTS =
  ` ✓ src/cart.test.ts (12 tests) 31ms\n`.repeat(20) + '\n Test Files  20 passed (20)\n      Tests  240 passed (240)\n';

const MODULES = ['cart', 'discount', 'format', 'tax', 'basket'];

export const MESSAGE = `I've fixed the rounding of discounts in the cart.

## What changed
- \`src/cart.ts\`: totals are now summed in cents, and converted once at the end. Before, each line was rounded on its own, so a basket of three items could be off by a cent.
- \`src/discount.ts\`: a percentage coupon applies to the subtotal rather than to each line — this matches what the invoice service does.
- \`src/format.ts\`: prices keep two decimals in every locale.
- Added cases for an empty basket, a coupon above the subtotal, and mixed tax rates.

## Verification
Ran \`npm test\`: 240 passed, 0 failed. The type check is clean too.

## Notes
The old \`roundLine\` helper had no other callers, so I removed it. Stored orders are not affected, because their totals were saved at checkout and are never computed again. If you want the same change in the mobile client, it has its own copy of this logic in the checkout screen, and the steps would be the same there. Let me know whether the invoice preview should follow as well.
`;

/** No two lines are the same, so nothing can be skipped as a repeat. */
export function longMessage(bytes) {
  const paragraph = (n) =>
    `### Part ${n}\nThe module \`src/part${n}.ts\` reads order ${n} and now returns its total in cents. I checked the ` +
    `${n % 7} callers, and updated those that did not expect it; the error for basket ${n} is fixed.\n\n`;
  let text = '';
  for (let n = 0; text.length < bytes; n++) text += paragraph(n);
  return text + MESSAGE;
}

/** Turns of 30 tool calls each, or `rounds` times as many, up to about this size. */
export function transcriptOf(cwd, bytes, rounds = 1) {
  const turns = [];
  for (let size = 0; size < bytes; size += turns.at(-1).length) turns.push(turnOf(cwd, turns.length, rounds));
  return turns.join('');
}

/** One turn in which a test fails, is fixed and passes, again and again, in twenty files. */
export function redAndGreenTurn(cwd, rounds) {
  const calls = Array.from({ length: rounds }, (_, round) => {
    const name = `src/part${round % 20}`;
    const edit = (step) => [
      'Edit',
      { file_path: `${cwd}/${name}.ts`, old_string: 'f()', new_string: `f(${round}, ${step})` },
      '',
    ];
    const failure = ` FAIL  ${name}.test.ts > case ${round}\n      Tests  1 failed | 8 passed (9)\n`;
    return [
      edit(1),
      ['Bash', { command: `npx vitest run ${name}.test.ts` }, failure],
      edit(2),
      ['Bash', { command: 'npm test' }, TESTS],
    ];
  });
  return turnFrom(cwd, 0, 'Fix the failing cases.', calls.flat(), 'All tests pass.');
}

export function manyClaims(count) {
  return Array.from(
    { length: count },
    (_, n) => `- The tests of \`part${n}\` pass, and its type check is clean.\n`,
  ).join('');
}

function turnOf(cwd, turn, rounds) {
  const calls = Array.from({ length: Math.round(5 * rounds) }, (_, index) => MODULES[index % 5]).flatMap((name) => {
    const file_path = `${cwd}/src/${name}.ts`;
    return [
      ['Bash', { command: `grep -rn "${name}" src --include=*.ts | head -20` }, SOURCE.repeat(5)],
      ['Read', { file_path }, SOURCE.repeat(40)],
      [
        'Edit',
        { file_path, old_string: 'item.price', new_string: 'item.cents' },
        `The file ${file_path} has been updated.`,
      ],
      ['Bash', { command: `git diff --stat src/${name}.ts` }, ' 1 file changed, 1 insertion(+), 1 deletion(-)'],
      ['Bash', { command: `cd ${cwd} && npx tsc --noEmit` }, ''],
      ['Bash', { command: 'npm test 2>&1 | tail -30' }, TESTS],
    ];
  });
  return turnFrom(cwd, turn, 'Fix the rounding of discounts.', calls, MESSAGE);
}

/** Each call is a tool's name, its input and its output. */
export function turnFrom(cwd, turn, prompt, calls, message) {
  const record = (type, content, rest) =>
    JSON.stringify({ type, isSidechain: false, cwd, message: { role: type, content }, ...rest });
  const records = calls.flatMap(([name, input, content], index) => {
    const id = `toolu_${turn}_${index}`;
    const toolUseResult = name === 'Bash' ? { stdout: content, stderr: '', interrupted: false } : { content };
    return [
      record('assistant', [{ type: 'tool_use', id, name, input }]),
      record('user', [{ type: 'tool_result', tool_use_id: id, content, is_error: false }], { toolUseResult }),
    ];
  });
  const reply = record('assistant', [{ type: 'text', text: message }]);
  return `${[record('user', prompt), ...records, reply].join('\n')}\n`;
}
