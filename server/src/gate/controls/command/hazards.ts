import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { findDestructive } from '../../../guard/destructive.ts';
import type { Packs } from '../../../packs/packs.ts';
import type { Word } from '../../../shell/command.ts';
import { lists } from '../../../shell/options.ts';
import { maskSecrets } from '../../../system/secrets.ts';
import { quote } from '../../../system/text.ts';
import type { Step } from '../../trace/step.ts';
import type { Trace } from '../../trace/trace.ts';
import { mentions } from '../../worlds/links.ts';
import { looseWordsIn, stringsIn } from './literals.ts';
import { usesNetwork } from './network.ts';

const HARMLESS_PATH = /^\/dev\/(null|zero|u?random|std(in|out|err)|tty|fd\/\d+)$|^(\/usr)?\/bin\/(env|\w*sh)$/;
const URL = /\b(https?|wss?|ftp|ssh|postgres(ql)?|mysql|mongodb|redis):\/\/|\/dev\/(tcp|udp)\//;

/** Why a command must not run a second time, even in a copy. A clause such as `"curl" uses the network`. */
export function findHazard(trace: Trace, root: string, packs: Packs): string | undefined {
  for (const line of trace.lines) {
    const { commands, unchecked } = findDestructive(line, packs, 1);
    const [destructive] = commands;
    if (destructive) return `${quote(maskSecrets(destructive.subject))} is destructive`;
    if (unchecked) return `it could not be read to the end (${unchecked})`;
    const wrapper = line.wrappers.find(({ program }) => lists('sudo doas su pkexec run0', program));
    if (wrapper) return `${quote(wrapper.program)} acts as another user`;
  }
  const online = trace.steps.find((step) => usesNetwork(step) || wordsOf(step).some((word) => URL.test(word)));
  if (online) return `${quote(online.tool)} uses the network or a service`;

  const texts = [...trace.lines.map(({ source }) => source), ...trace.programs.map(({ text }) => text)];
  if (texts.some((text) => mentions(text, root))) return 'it names the real project by its absolute path';
  const outside = [
    ...trace.steps.flatMap(outsidePathsOf),
    ...trace.lines.flatMap(({ source }) =>
      looseWordsIn(source).filter((word) => /^[/~]/.test(word) && leadsOutside(word, ['.'])),
    ),
  ];
  return outside[0] && `${quote(outside[0])} is outside the project`;
}

function outsidePathsOf(step: Step): string[] {
  const { command, folders } = step;
  // Where a script has moved to a folder that a variable hides, that is most often its own.
  const starts = command.folder === undefined ? folders : folders.slice(0, 1);
  const written = command.redirects.flatMap(({ access = 'read', target }) =>
    access === 'read' ? [] : target.resolved,
  );
  const program = command.words
    .slice(0, 1)
    .map(({ resolved }) => resolved)
    .filter((name) => name.startsWith('..'));
  return [
    ...written.filter((path) => path.startsWith('/') && !HARMLESS_PATH.test(path)),
    ...[...program, ...wordsOf(step)].filter((word) => leadsOutside(word, starts)),
  ];
}

/** The words by which a command can reach something. What it only prints or searches for is none. */
function wordsOf({ use, args, paths, command, inlineProgram }: Step): string[] {
  const targets = command.redirects.flatMap(({ access, target }) => (access ? target : []));
  const settings = command.assignments.filter(({ value }) => !/^\w*PATH=/.test(value));
  const given =
    use === 'utility' || command.program === 'git'
      ? [...paths, ...optionValues(args, command.program)]
      : command.words.slice(1);
  const words = [...given, ...targets, ...settings]
    .map(({ resolved }) => resolved)
    .filter((word) => word !== inlineProgram);
  const literals = stringsIn(inlineProgram ?? '').filter((literal) => literal !== '/');
  return [...words.map((word) => word.replace(/^[\w-]+=/, '')), ...literals];
}

/** `git -C ..`, `cp --target-directory=/srv` and `export OUT=/srv` */
function optionValues(args: readonly Word[], program: string): Word[] {
  if (lists('export local readonly declare', program)) return args.filter(({ value }) => !/^\w*PATH=/.test(value));
  return args.filter(
    ({ value }, index) =>
      /^--[\w-]*(dir|tree|output)[\w-]*=/.test(value) ||
      /^(-[Cot]|--git-dir|--work-tree)$/.test(args[index - 1]?.value ?? ''),
  );
}

function leadsOutside(word: string, folders: readonly string[]): boolean {
  if (/^(~[\w-]*|\$\{?(HOME|OLDPWD)\}?)([/\\]|$)|^[a-z]:[/\\]|^\\\\\w/i.test(word)) return true;
  // `/api/users` is a route or a regex, unless this machine has an `/api`.
  if (word.startsWith('/')) return !HARMLESS_PATH.test(word) && existsSync(`/${word.split('/').find(Boolean) ?? ''}`);
  const escapes = (folder: string) => /^\.\.(\/|$)/.test(posix.join(folder, word.replaceAll('\\', '/')));
  return !word.includes('$') && folders.every(escapes);
}
