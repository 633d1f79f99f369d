import { type Command, Option } from 'commander';

export function addLspCommand(program: Command): void {
  program
    .command('lsp')
    .description('run the language server on standard input and output, for any editor')
    // Editors add these two by habit.
    .addOption(new Option('--stdio').hideHelp())
    .addOption(new Option('--clientProcessId <pid>').hideHelp())
    .action(async () => {
      // Loaded late, so that no other command pays for the protocol's library.
      const { serveStandardStreams } = await import('../../lsp/index.ts');
      serveStandardStreams();
    });
}
