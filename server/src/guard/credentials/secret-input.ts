import {
  type Command,
  type CommandLine,
  fileChanges,
  findOption,
  LAUNCHERS,
  lists,
  pathFrom,
  readLeadingOptions,
} from '../../shell/index.ts';
import { mayHoldSecrets } from '../../tools/index.ts';
import { textGivenBy, withoutNames } from './given-text.ts';
import { type Secret, secretIn } from './secret.ts';

/** Files that an agent may write, but whose content is still a credential. */
const CREDENTIAL_FILE =
  /(?:^|\/)(?:[._]netrc|\.pgpass|\.git-credentials|\.htpasswd|\.vault-token|credentials|id_(?:rsa|ed25519|ecdsa|dsa)|[^/]*\.(?:pem|key|env))$|(?:^|[/._-])(?:token|password|pass|secret)(?:\.txt)?$/i;
const PASSWORD_READERS =
  'passwd chpasswd smbpasswd htpasswd su kinit cryptsetup ssh-add vncpasswd sshpass convertto-securestring';
const READS_PASSWORD = /^(?:--[\w-]*(?:password|passphrase|token|secret|key)[\w-]*-(?:stdin|fd)|--with-token|stdin$)/;

/** What a line writes to a secret path, and what it feeds to a program that reads a password. */
export function secretInputOf({ commands, pipelines, source }: CommandLine): Secret[] {
  const drafts = draftsIn(commands);
  const writes = remembered((command) => writesSecretFile(command, drafts));
  const takesSecret = remembered((command) => writes(command) || readsPassword(command));
  const receives = (command: Command) => takesSecret(command) || command.wrappers.some(takesSecret);

  const feeding = new Set<Command>();
  let group: Command | undefined;
  for (const command of commands) {
    // The redirect of a group or a loop is listed before the commands in it.
    if (group && command.start > group.start) group = undefined;
    if (group || [command, ...command.wrappers].some(writes)) {
      feeding.add(command);
      if (command.words.length === 0 && command.dialect === 'posix') group ??= command;
    }
  }
  for (const stages of pipelines) {
    const last = stages.findLastIndex((stage) => stage.some(receives));
    for (const command of stages.slice(0, Math.max(0, last)).flat()) feeding.add(command);
  }

  // Many commands can share one input, and its variables are filled in, so what is written is looked for as well.
  const readers = commands.filter((command) => feeding.has(command) || receives(command));
  const starters = new Set(readers.flatMap((command) => [command, ...command.wrappers]));
  const redirected = [...starters].flatMap(({ redirects }) =>
    redirects.filter(({ operator, target }) => operator.startsWith('<<') || target.text.startsWith('<(')),
  );
  const inputs = new Set(readers.flatMap(({ input, dialect }) => (dialect === 'powershell' && input) || []));
  return [
    ...redirected.flatMap(({ target }) => secretIn([target], 0)),
    ...Array.from(inputs, (value) => ({ before: '', value, expands: /^\$[\w:()]+$/.test(value) })),
    ...[...feeding].flatMap((command) => textGivenBy(command, source)),
  ].flatMap(withoutNames);
}

/** A wrapper is asked about once for each command that it starts. */
function remembered(test: (command: Command) => boolean): (command: Command) => boolean {
  const verdicts = new Map<Command, boolean>();
  return (command) => {
    const verdict = verdicts.get(command) ?? test(command);
    verdicts.set(command, verdict);
    return verdict;
  };
}

/** The files that the line copies or moves to a secret path. */
function draftsIn(commands: readonly Command[]): Set<string | undefined> {
  const copies = commands.filter((command) => lists('cp mv install', command.program) && writesSecretFile(command));
  return new Set(
    copies.flatMap(({ words, folder }) => words.slice(1, -1).map(({ resolved }) => pathFrom(folder, resolved))),
  );
}

function writesSecretFile(command: Command, drafts?: ReadonlySet<string | undefined>): boolean {
  return fileChanges(command).some(({ path, kind }) => {
    // The project's folder is not known here, so any folder in an absolute path may be it.
    const inProject = /^(?:[/~$]|\.\.|[a-z]:)/i.test(path)
      ? path.slice(path.toLowerCase().indexOf('/secrets/') + 1)
      : path;
    const isSecret = mayHoldSecrets(inProject) || CREDENTIAL_FILE.test(path) || drafts?.has(path) === true;
    return isSecret && kind !== 'remove' && kind !== 'move';
  });
}

function readsPassword({ program, words }: Command): boolean {
  const args = words.slice(1);
  if (program === 'sudo')
    return findOption(readLeadingOptions(args, LAUNCHERS.sudo?.valued), '-S --stdin') !== undefined;
  // As in `gh secret set`, `vault login -` and `vercel env add`.
  const subcommand = args.slice(0, 3).map(({ value }) => value);
  return (
    lists(PASSWORD_READERS, program) ||
    args.some(({ value }) => READS_PASSWORD.test(value)) ||
    /(?:^| )(?:secrets? (?:set|put|create|versions|import)|env add|login)(?: |$)/.test(subcommand.join(' '))
  );
}
