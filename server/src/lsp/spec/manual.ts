import { type CheckType, DEFAULT_TIMEOUT_SECONDS, type Key } from '../../gate/index.ts';

/** Markdown, for hovers and completions. */
export const KEY_DOCS: Record<Key, string> = {
  checks: 'The checks, run one at a time in this order. At least one must be enabled.',
  root: 'The folder that paths and commands start from, relative to the spec. By default, the folder of the spec.',
  name: 'What reports, receipts and `--only` call this check.',
  type: 'The kind of check: `command`, `file_exists` or `file_contains`.',
  enabled: '`false` leaves the check out. Nothing in a disabled check is validated.',
  control:
    '`false` skips the negative control that shows whether this check can fail. Reports say that it was skipped.',
  run: 'The command, run in the root or in `cwd`. It is split into words and executed directly, unless it has shell syntax such as `&&`, `|` or `>`: then it runs in `sh`.',
  cwd: 'The folder that the command runs in: a path from the root, and inside it. By default, the root.',
  env: 'Variables for the command, each as `NAME: value`, on top of those that Truthgate was started with. A value can use `$NAME`, `${NAME}` and `${NAME:-default}`; `$$` is a dollar sign. Receipts record only the names.',
  expect_exit: 'The exit status that passes. By default, 0.',
  timeout: `Whole seconds, after which the command is stopped and the check is unverified. By default, ${DEFAULT_TIMEOUT_SECONDS}.`,
  path: 'One file or folder, relative to the root. Wildcards, `~` and variables are not expanded.',
  non_empty: '`true` also demands a file of at least one byte, or a folder with at least one entry.',
  contains: 'Text that the file must hold, exactly and in this case.',
  not_contains: 'Text that must be nowhere in the file.',
  regex:
    'A Python regex that must be found somewhere in the file. `^` and `$` are the ends of the *file*, unless it starts with `(?m)`. Write it in single quotes.',
  not_regex:
    'A Python regex that must be found nowhere in the file. `^` and `$` are the ends of the *file*, unless it starts with `(?m)`. Write it in single quotes.',
};

export const TYPE_DOCS: Record<CheckType, string> = {
  command: 'Runs `run`, and passes if it exits with `expect_exit`.',
  file_exists: 'Passes if `path` is a file or a folder. With `non_empty`, it must hold something.',
  file_contains:
    'Searches the file at `path` for one of `contains`, `regex`, `not_contains` and `not_regex`. If the file is missing, the check is unverified.',
};
