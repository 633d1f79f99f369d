// What a command that is started by another keeps of the variables and the folder.
import { assign, folderAfter } from './builtins.ts';
import type { Command } from './command.ts';
import { isShell } from './interpreters.ts';
import { lists } from './options.ts';
import { deeper, type PlaceInLine } from './reading.ts';
import { FOLDER, type Scope, UNKNOWN } from './scope.ts';
import type { Inner } from './unwrap.ts';

const SAME_SHELL = 'eval source . builtin command trap';
const SAME_ENVIRONMENT = 'env exec time timeout gtimeout nohup setsid nice stdbuf flock xargs find';
const SAME_FOLDER = `${SAME_ENVIRONMENT} sudo doas pwsh powershell cmd npx bunx`;
const STARTS_AFRESH = /^(-|-[a-z]*[iu]|--(login|ignore-environment|unset.*)|-(exec|ok)dir|-w(d|o\w*)?|--workspace.*)$/i;

export function placeOfInner(outer: Command, inner: Inner, from: PlaceInLine): PlaceInLine {
  const sharesShell = lists(SAME_SHELL, outer.program);
  const shell = sharesShell ? from.shell : childShell(outer, inner, from.shell);
  if (sharesShell) shell.doubt(outer.assignments.map(({ value }) => value.replace(/\W.*/s, '')));
  else for (const word of outer.assignments) assign(shell, word, true);
  if (inner.remote) shell.set(FOLDER, UNKNOWN);
  if (inner.folder) shell.set(FOLDER, folderAfter(from.shell, inner.folder));
  // `xargs` and `find` put words of their own in, and what a file or a pipe holds is only known roughly.
  const isFilledIn = inner.readsInput === true || inner.alongside === true;
  const isExact = inner.kind === 'words' || (inner.kind === 'script' && inner.script.certain);
  return {
    ...deeper(from),
    shell,
    call: sharesShell ? from.call : undefined,
    wrappers: [...from.wrappers, outer],
    input: inner.readsInput ? undefined : outer.input,
    remote: from.remote || inner.remote === true,
    inexact: from.inexact || isFilledIn || !isExact,
    expandedOutside: inner.kind === 'words' ? from.expandedOutside : namesExpanded(outer, from),
  };
}

function childShell({ program, words }: Command, inner: Inner, shell: Scope): Scope {
  const innerStart = inner.kind === 'words' && !inner.alongside ? (inner.words[0]?.start ?? 0) : Infinity;
  const startsAfresh = words.some(({ start, value }) => start < innerStart && STARTS_AFRESH.test(value));
  const keeps = (programs: string) =>
    isShell(program) || inner.kind === 'file' || (lists(programs, program) && !startsAfresh);
  const keepsFolder = keeps(SAME_FOLDER);
  const keepsEnvironment = keeps(SAME_ENVIRONMENT);
  return shell.subshell((name, { exported }) => (name === FOLDER ? keepsFolder : keepsEnvironment && !!exported));
}

/** In `sh -c "HOME=/tmp/a; rm -r $HOME"`, the outer shell fills in `$HOME` before the script can set it. */
function namesExpanded({ words, redirects }: Command, { expandedOutside }: PlaceInLine): ReadonlySet<string> {
  const expanded = [...words, ...redirects.map(({ target }) => target)].filter(({ literal }) => !literal);
  const names = expanded.flatMap(({ text }) =>
    Array.from(text.matchAll(/(?<!\\)\$\{?(\w+)/g), ([, name = '']) => name),
  );
  return names.length > 0 ? new Set([...expandedOutside, ...names]) : expandedOutside;
}
