import type { CheckAnalysis } from '../../gate/index.ts';
import type { Packs } from '../../packs/index.ts';
import { findIn, isCode, isManifest, isTest, nameOf, plainLines } from '../../tools/index.ts';
import { inventoryOf } from '../weakening/inventory.ts';
import type { FileVersion } from './change.ts';

/**
 * - `source`: its changes get outcomes.
 * - `test`: tests, with their helpers, fixtures and stored output.
 * - `harness`: manifests, configuration and the scripts that run the checks.
 * - `illustration`: examples, documentation and benchmarks that are code.
 */
export type Role = 'source' | 'test' | 'harness' | 'illustration' | 'other';

const HEADER_CHARACTERS = 1000;
const IN_HIDDEN_FOLDER = /(^|\/)\.[^/]+\//;
const IN_SOURCE_FOLDER = /^(src|lib|app|pkg|internal)\//;
const IN_TEST_FOLDER = /(^|\/)(tests?|__\w+__|testdata|e2e)\//;

/** False for what is no code, or no code that a person wrote. */
export function isWorthReading(path: string, text: string, packs: Packs): boolean {
  if (!isCode(path, packs) || findIn(packs, 'generated_file', path)) return false;
  return !findIn(packs, 'generated_header', plainLines(text.slice(0, HEADER_CHARACTERS)));
}

export function roleOf(
  path: string,
  versions: readonly FileVersion[],
  analyses: readonly CheckAnalysis[],
  packs: Packs,
): Role {
  if (findIn(packs, 'runner_config_file', path) || isManifest(path, packs)) return 'harness';
  const isRun = (how: string) => analyses.some(({ trace }) => trace.executed.get(path) === how);

  if (isTest(path, packs) && (!isOnlyNamedLikeTest(path, versions) || isRun('harness') || holdsTests(versions, packs)))
    return 'test';
  if (findIn(packs, 'expected_output_file', path) && !isCode(path, packs)) return 'test';
  if (isRun('harness')) return 'harness';
  if (!isWorthReading(path, versions[0]?.text ?? '', packs) || findIn(packs, 'markup_file', path)) return 'other';
  if (isRun('under-test')) return 'source';
  if (IN_HIDDEN_FOLDER.test(path)) return 'other';
  return findIn(packs, 'illustration_file', path) ? 'illustration' : 'source';
}

export function holdsTests(versions: readonly FileVersion[], packs: Packs): boolean {
  return versions.some(({ parsed }) => parsed && inventoryOf(parsed, packs).some(({ kind }) => kind === 'test'));
}

/** Such as `src/shop/testing.py`, or `src/spec/parse.ts`. */
function isOnlyNamedLikeTest(path: string, versions: readonly FileVersion[]): boolean {
  if (IN_TEST_FOLDER.test(path) || !versions.some(({ parsed }) => parsed)) return false;
  const name = nameOf(path);
  return (
    !/^test[_-]|[._-](test|spec)s?\.|Tests?\./.test(name) && (IN_SOURCE_FOLDER.test(path) || /^testing\./.test(name))
  );
}
