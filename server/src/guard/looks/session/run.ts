import { type Command, type CommandLine, lists } from '../../../shell/index.ts';
import type { StartFolders } from '../site.ts';
import type { PastResult } from './step.ts';

const COMPLAINT = /^(fatal|error):|^(docker: )?Error response|already (exists|in use)|^(\S+: )*cd: /m;

/** A line that ran, and what its status and output show of each command. Without a result they show nothing. */
export class Run {
  constructor(
    readonly line: CommandLine,
    readonly start: StartFolders,
    private readonly result: () => PastResult | undefined = () => undefined,
  ) {}

  get output(): string {
    return this.result()?.output ?? '';
  }

  /** `confirmation` is what the command prints when it works. Without one, it prints only when it fails. */
  succeeded(command: Command, confirmation?: RegExp | string): boolean {
    const result = this.result();
    if (!result || this.line.unparsed.length > 0) return false;
    if (result.exitCode === 0 && this.decidesStatus(command)) return true;
    const { output } = result;
    if (hidesErrors(command) || COMPLAINT.test(output)) return false;
    if (typeof confirmation === 'string') return output.includes(confirmation);
    if (confirmation) return confirmation.test(output);
    return result.exitCode !== undefined && this.surelyRan(command) && !output.includes(`${command.program}: `);
  }

  /** Whether the line could not have exited 0 had this command failed or been skipped. */
  private decidesStatus(command: Command): boolean {
    const later = this.line.commands.slice(this.line.commands.indexOf(command) + 1);
    const goesOn = ({ joinedBy, within }: Command) =>
      within.includes('substitution') || (lists('&& |', joinedBy) && within.every((one) => one === 'piped'));
    return (
      command.within.length === 0 && command.joinedBy !== '||' && later.every(goesOn) && !this.mayEndBefore(command)
    );
  }

  private surelyRan(command: Command): boolean {
    const outer = this.line.commands.filter(({ within }) => !within.includes('substitution'));
    const upTo = outer.slice(0, outer.indexOf(command) + 1);
    const chain = upTo.slice(upTo.findLastIndex(({ joinedBy }) => lists('; &', joinedBy)));
    const onlyPrepares = chain.slice(0, -1).every(({ program, words }) => program === 'cd' || words.length === 0);
    return (
      command.within.length === 0 && command.joinedBy !== '||' && onlyPrepares && !this.mayEndBefore(command, 'set')
    );
  }

  private mayEndBefore(command: Command, orProgram = ''): boolean {
    const earlier = this.line.commands.slice(0, this.line.commands.indexOf(command));
    return earlier.some(({ program }) => lists(`exit return ${orProgram}`, program));
  }
}

function hidesErrors(command: Command): boolean {
  return [...command.wrappers, command].some(({ redirects }) => {
    const written = redirects.filter(({ operator }) => operator.includes('>'));
    const leaves = written.filter(({ access }) => access !== undefined);
    return leaves.some(({ descriptor, operator }) => descriptor === 2 || operator !== '>' || written.length > 1);
  });
}
