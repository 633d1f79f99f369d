// The entry of dist/cli.bundled. The command needs nearly all the code of the language server and of its jobs, so one
// bundle holds the three and the extension stays small. Each loads only its own modules.
switch (process.argv[2]) {
  case '--as-server':
    void import('../lsp/index.ts').then(({ serveClient }) => serveClient());
    break;
  case '--as-job':
    void import('../lsp/requests/job-process.ts').then(({ serveJob }) => serveJob());
    break;
  default:
    void import('./main.ts');
}
