import { closeSync, fstatSync, openSync, readSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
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

interface CodeCache {
  readonly code: Buffer;
  /** How many runs have added to it. */
  readonly runs: number;
}

type Wrapper = (module: { exports: unknown }, require: NodeJS.Require, file: string, folder: string) => void;

// A bundle's first line is a comment, which shares the wrapper's line.
const WRAPPER_START = '(function (module, require, __filename, __dirname) { //';
const WRAPPER_END = '\n})';
const PIECE_BYTES = 64 * 1024;
const CACHES_KEPT = 40;
// Each run calls functions that the earlier ones did not. Saving costs a few milliseconds, so only the first runs do.
export const SAVING_RUNS = 20;

/**
 * Runs a CommonJS bundle, which must be ASCII, with the compiled code that earlier runs saved.
 * A fault of a cache only costs time.
 */
export function loadCached(path: string, env: Environment): CachedBundle {
  // V8 checks only the length of the source, so the name must tell one build from another.
  const { ino, size, ctimeMs } = statSync(path);
  const cachePath = join(
    cacheFolder(env),
    'code',
    [basename(path), process.version, process.arch, ino, size, ctimeMs].join('-'),
  );
  const cache = readCache(cachePath);
  const script = new Script(wrappedSource(path, size), { filename: path, cachedData: cache?.code });
  const bundle = { exports: {} };
  (script.runInThisContext() as Wrapper)(bundle, require, path, dirname(path));

  const runs = script.cachedDataRejected ? 0 : (cache?.runs ?? 0);
  const saveCache = () => {
    if (runs < SAVING_RUNS) writeCache(cachePath, script, runs + 1);
  };
  return { exports: bundle.exports, saveCache };
}

/** Wrapped in place: each further copy of so long a string brings a garbage collection nearer. */
function wrappedSource(path: string, size: number): string {
  const source = Buffer.allocUnsafe(WRAPPER_START.length + size + WRAPPER_END.length);
  const file = openSync(path, 'r');
  const end = source.write(WRAPPER_START) + readSync(file, source, WRAPPER_START.length, size, 0);
  closeSync(file);
  return source.toString('latin1', 0, end + source.write(WRAPPER_END, end));
}

// The file holds the code twice, then a byte with the count of runs. V8 crashes on damaged code, and loading a
// checksum module takes longer than comparing two copies.
function readCache(path: string): CodeCache | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const { uid, mode, size } = fstatSync(file);
    const isPrivate = !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0);
    if (!isPrivate || size % 2 !== 1) return undefined;
    const code = readChunk(file, 0, (size - 1) / 2);
    return isRepeated(code, file) ? { code, runs: readChunk(file, size - 1, 1).readUInt8() } : undefined;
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
    const length = readSync(file, piece, 0, Math.min(PIECE_BYTES, code.length - start), code.length + start);
    if (!piece.subarray(0, length).equals(code.subarray(start, start + PIECE_BYTES))) return false;
  }
  return true;
}

function writeCache(path: string, script: Script, runs: number): void {
  try {
    const folder = makePrivateFolder(dirname(path));
    const code = script.createCachedData();
    const draft = `${path}.${process.pid}`;
    try {
      writeFileSync(draft, Buffer.concat([code, code, Buffer.of(runs)]), { mode: 0o600 });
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
