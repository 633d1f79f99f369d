import {
  closeSync,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { readChunk } from './file-lines.ts';
import { keepNewestFiles } from './file-system.ts';
import { cacheFolder, type Environment, makePrivateFolder } from './folders.ts';

export interface CachedBundle {
  readonly exports: unknown;
  /** Call it after the work: V8 compiles a function when it first runs, and only then can it be cached. */
  readonly saveCache: () => void;
}

type Wrapper = (module: { exports: unknown }, require: NodeJS.Require, file: string, folder: string) => void;

const PIECE_BYTES = 64 * 1024;
const CACHES_KEPT = 40;
// Each run calls functions that the last did not. Looking for them costs a few milliseconds, so few runs do it.
const SHARE_OF_RUNS_THAT_TOP_UP = 0.1;
const GROWTH_WORTH_SAVING = 1.01;

/**
 * Runs a CommonJS bundle, which must be ASCII, with the compiled code that earlier runs left behind. Whatever goes
 * wrong with a cache only costs time.
 */
export function loadCached(path: string, env: Environment): CachedBundle {
  // V8 checks only the length of the source, so the name must tell one build from another.
  const { ino, size, ctimeMs } = statSync(path);
  const cachePath = join(
    cacheFolder(env),
    'code',
    [basename(path), process.version, process.arch, ino, size, ctimeMs].join('-'),
  );
  const cachedData = readCache(cachePath);
  const code = readFileSync(path, 'latin1').replace(/^#!/, '//');
  const source = `(function (module, require, __filename, __dirname) {${code}\n})`;
  const script = new Script(source, { filename: path, cachedData });
  const bundle = { exports: {} };
  (script.runInThisContext() as Wrapper)(bundle, require, path, dirname(path));

  const cachedBytes = script.cachedDataRejected ? 0 : (cachedData?.length ?? 0);
  const saveCache = () => {
    if (cachedBytes === 0 || Math.random() < SHARE_OF_RUNS_THAT_TOP_UP) writeCache(cachePath, script, cachedBytes);
  };
  return { exports: bundle.exports, saveCache };
}

// V8 crashes on damaged code, and loading a checksum module takes longer than comparing two copies.
function readCache(path: string): Buffer | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const { uid, mode, size } = fstatSync(file);
    const isPrivate = !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0);
    if (!isPrivate || size === 0 || size % 2 !== 0) return undefined;
    const code = readChunk(file, 0, size / 2);
    return isRepeated(code, file) ? code : undefined;
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Fresh memory is slow to touch, so the second copy goes through one small buffer. */
function isRepeated(code: Buffer, file: number): boolean {
  const piece = Buffer.allocUnsafe(PIECE_BYTES);
  for (let start = 0; start < code.length; start += PIECE_BYTES) {
    const length = readSync(file, piece, 0, PIECE_BYTES, code.length + start);
    if (!piece.subarray(0, length).equals(code.subarray(start, start + PIECE_BYTES))) return false;
  }
  return true;
}

function writeCache(path: string, script: Script, cachedBytes: number): void {
  try {
    const folder = makePrivateFolder(dirname(path));
    const code = script.createCachedData();
    if (code.length < cachedBytes * GROWTH_WORTH_SAVING) return;
    const draft = `${path}.${process.pid}`;
    try {
      writeFileSync(draft, Buffer.concat([code, code]), { mode: 0o600 });
      renameSync(draft, path);
    } catch {
      // Half a cache would take the last free space, and every run would leave another.
      rmSync(draft);
    }
    keepNewestFiles(folder, CACHES_KEPT);
  } catch {
    // The disk is read-only or full, and the program works without a cache.
  }
}
