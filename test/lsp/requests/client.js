import { randomUUID } from 'node:crypto';
import { ProgressType } from 'vscode-languageserver';
import { startServer, uriOf } from '../../support/language-server.js';
import { scratchEnvironment } from '../../support/scratch.js';

/** Gives the enclosing suite a server with a home of its own, and makes its requests as the extension does. */
export function useServer() {
  const env = scratchEnvironment();
  let server;
  before(async () => (server = await startServer({ env })));
  after(() => server.child.killed || server.stop());

  return {
    env,
    kill: () => server.child.kill('SIGKILL'),
    open: (path, text) => server.open(uriOf(path), text),
    request(name, params, { token, onProgress = () => {} } = {}) {
      const progressToken = randomUUID();
      server.connection.onProgress(new ProgressType(), progressToken, onProgress);
      const cancellation = token ? [token] : [];
      return server.connection.sendRequest(`truthgate/${name}`, { ...params, progressToken }, ...cancellation);
    },
  };
}
