import type { Word } from './command.ts';
import { lists } from './options.ts';
import { plainWord, programName } from './words.ts';

const ALIASES = {
  'remove-item': 'rm ri del erase rd rmdir',
  'copy-item': 'cp cpi copy',
  'move-item': 'mv mi move',
  'rename-item': 'ren rni',
  'new-item': 'ni',
  'add-content': 'ac',
  'clear-content': 'clc',
  'tee-object': 'tee',
  'get-childitem': 'ls dir gci',
  'select-string': 'sls',
  'write-output': 'echo write',
  'set-location': 'cd sl chdir',
  'invoke-expression': 'iex',
  'invoke-webrequest': 'iwr',
  'start-process': 'start saps',
  'stop-service': 'spsv',
};

const SWITCHES = '-force -recurse -append -nonewline -noclobber -passthru -confirm -verbose -whatif -asbytestream';

export interface Parameters {
  /** By name in lower case, with its dash. A switch has no value. */
  readonly named: ReadonlyMap<string, Word | undefined>;
  readonly positional: readonly Word[];
}

/** A PowerShell command's full name in lower case: `remove-item` for `del`. */
export function cmdletName(word: Word | undefined): string {
  const name = programName(word).toLowerCase();
  // `rm.exe` is a real program, not the alias.
  if (/\.exe$/i.test(word?.value ?? '')) return name;
  return Object.entries(ALIASES).find(([, aliases]) => lists(aliases, name))?.[0] ?? name;
}

export function readParameters(args: readonly Word[]): Parameters {
  const named = new Map<string, Word | undefined>();
  const positional: Word[] = [];
  for (let index = 0, word; (word = args[index]); index++) {
    if (!/^-[a-z]/i.test(word.text)) {
      positional.push(word);
      continue;
    }
    const name = word.value.toLowerCase();
    // PowerShell takes any prefix of a name. A colon joins the value to it.
    const isSwitch = name.includes(':') || name === '-rf' || ` ${SWITCHES}`.includes(` ${name}`);
    named.set(name, isSwitch ? undefined : args[++index]);
  }
  return { named, positional };
}

/** The program and the arguments that `Start-Process` is given. */
export function startedBy(args: readonly Word[]): Word[] {
  const takesOther = (word: Word | undefined) => /^-(verb|wo|wi|red|cr)/i.test(word?.text ?? '');
  return args.filter((word, at) => !word.text.startsWith('-') && !takesOther(args[at - 1]));
}

/** The cmdlet that does what a call such as `[IO.File]::WriteAllText('a.txt', $text)` does. */
export function cmdletForCall(word: Word): Word[] | undefined {
  const standIn = (value: string) => ({ ...plainWord(value, word), certain: false });
  const [, item, whole] = /^(\$\w+|\(Get-Item [^()]+\))\.Delete\((\$true)?\)$/i.exec(word.text) ?? [];
  if (item) return ['Remove-Item', item, ...(whole ? ['-Recurse'] : [])].map(standIn);
  if (/^[$(].*\.(Kill|Terminate)\((\$true)?\)$/is.test(word.text))
    return [standIn('Stop-Process'), standIn('-InputObject'), word];
  const call =
    /^\[(?:System\.)?IO\.(?:File|Directory)\]::(Write|Append|Delete)\w*\(\s*(['"]?)([^'",)]*)\2\s*(,\s*\$true)?/i;
  const [, method, , path = '', recurses] = call.exec(word.text) ?? [];
  if (!method) return undefined;
  const cmdlet = { w: 'Set-Content', a: 'Add-Content' }[method.charAt(0).toLowerCase()] ?? 'Remove-Item';
  return [cmdlet, path, ...(recurses ? ['-Recurse'] : [])].map(standIn);
}
