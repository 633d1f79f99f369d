// Compares the base's tests with today's by the mutants that they catch.
import type { ProjectListing } from '../../gate/index.ts';
import { isTest, readProjectText } from '../../tools/index.ts';
import { patched, type World } from '../change/worlds.ts';
import type { Tier } from '../experiments/tier.ts';
import { languageOf } from '../languages/index.ts';
import { Mutator } from '../ranges/mutants.ts';
import type { Mutant } from '../ranges/range.ts';
import { parseFile } from '../syntax/parser.ts';
import { allIn, statementsOf } from '../syntax/statements.ts';

const MOST_MUTANTS = 24;
const MOST_FILES_READ = 2000;

/** False too where the functions are not found, are too large to try, or give no answer. */
export async function catchesAsMuch(
  functions: readonly string[],
  baseTests: World,
  tier: Tier,
  project: ProjectListing,
): Promise<boolean> {
  const mutants = await mutantsOf(functions, project);
  if (mutants.length === 0 || mutants.length > MOST_MUTANTS) return false;
  const trials = [...(await tier.tryEach(mutants, 'caught'))];
  if (trials.some(([, { state }]) => state === 'undecided') || !trials.some(([, { state }]) => state === 'failed'))
    return false;
  const survivors = trials.flatMap(([mutant, { state }]) => (state === 'passed' ? (patched([mutant]) ?? []) : []));
  const before = await Promise.all(survivors.map((world) => tier.tryWorld(new Map([...baseTests, ...world]))));
  return before.every(({ state }) => state === 'passed');
}

async function mutantsOf(functions: readonly string[], { files, root, packs }: ProjectListing): Promise<Mutant[]> {
  const mutants: Mutant[] = [];
  const sources = [...files].filter((path) => languageOf(path) && !isTest(path, packs));
  for (const path of sources.slice(0, MOST_FILES_READ)) {
    const text = readProjectText(root, path) ?? '';
    const parsed = functions.some((name) => text.includes(name)) ? await parseFile(path, text) : undefined;
    if (!parsed) continue;
    const mutator = new Mutator(parsed);
    const bodies = allIn(statementsOf(parsed, packs).statements).flatMap((statement) => statement.bodies);
    const statements = bodies
      .filter(({ name = '' }) => functions.includes(name))
      .flatMap((body) => allIn(body.statements));
    mutants.push(...statements.flatMap((statement) => mutator.of(statement).slice(0, 2)));
    if (mutants.length > MOST_MUTANTS) break;
  }
  return mutants;
}
