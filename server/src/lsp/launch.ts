// The entry of dist/server.cjs. The server's code is inside the command, and starts sooner from the code cache.
import { join } from 'node:path';
import { loadCached } from '../system/index.ts';

/** By then the first document has been linted, and its code can be cached. */
const WARM_UP_MS = 500;

process.argv.splice(2, 0, '--as-server');
const { saveCache } = loadCached(join(__dirname, 'cli.bundled'), process.env);
setTimeout(saveCache, WARM_UP_MS).unref();
