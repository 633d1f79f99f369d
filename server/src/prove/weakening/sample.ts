import type { ProjectListing } from '../../gate/index.ts';
import { isTest, readProjectText } from '../../tools/index.ts';
import type { World } from '../change/worlds.ts';
import { parseFile } from '../syntax/parser.ts';
import { inventoryOf } from './inventory.ts';
import { type Probe, probed } from './probes.ts';

const MOST_FILES = 20;

/** The project with a failing test in some of its test files. Empty where none can be parsed. */
export async function probesOfSomeTests({ files, root, packs }: ProjectListing): Promise<World> {
  const tests = [...files].filter((path) => isTest(path, packs)).sort();
  const step = Math.ceil(tests.length / MOST_FILES);
  const probes: Probe[] = [];
  for (const path of tests.filter((_, index) => index % step === 0)) {
    const parsed = await parseFile(path, readProjectText(root, path) ?? '');
    const units = parsed
      ? inventoryOf(parsed, packs).filter(({ kind, skips }) => kind !== 'helper' && skips === 0)
      : [];
    probes.push(
      ...units
        .flatMap((unit) => unit.assertions.filter(({ isRow }) => !isRow).map(({ node }) => ({ unit, node })))
        .slice(0, 1),
    );
  }
  return probed(probes);
}
