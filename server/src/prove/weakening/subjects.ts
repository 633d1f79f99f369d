// The functions that a test calls, and their mutants.
import type { ProjectListing } from '../../gate/index.ts';
import { isTest, readProjectText } from '../../tools/index.ts';
import { languageOf } from '../languages/index.ts';
import { Mutator } from '../ranges/mutants.ts';
import type { Mutant } from '../ranges/range.ts';
import { calleeOf, descend, isCall, type Node } from '../syntax/node.ts';
import { parseFile } from '../syntax/parser.ts';
import { allIn, statementsOf } from '../syntax/statements.ts';
import type { Unit } from './inventory.ts';

/** A function of the source, with the mutants of each of its statements. */
export interface Subject {
  readonly mutants: readonly (readonly Mutant[])[];
  /** No test calls it: it is reached from another function of its file. */
  readonly isHelper: boolean;
}

const MOST_FILES_READ = 2000;
const MOST_STATEMENTS = 200;

/** All that it calls, but for its assertions. */
export function callsIn({ body, assertions }: Unit): Node[] {
  return (body ? [...descend(body)] : []).filter(
    (node) =>
      isCall(node) && !assertions.some((one) => one.node === node) && !['', 'expect'].includes(calledNameOf(node)),
  );
}

export function namesCalledIn(unit: Unit): string[] {
  return [...new Set(callsIn(unit).map(calledNameOf))];
}

/** With the functions of the same file that they call. The search ends once it has more statements than any caller tries. */
export async function findSubjects(
  names: readonly string[],
  { files, root, packs }: ProjectListing,
): Promise<Subject[]> {
  const subjects: Subject[] = [];
  const sources = [...files].filter((path) => languageOf(path) && !isTest(path, packs));
  for (const path of sources.sort().slice(0, MOST_FILES_READ)) {
    const text = readProjectText(root, path) ?? '';
    const parsed = names.some((name) => text.includes(name)) ? await parseFile(path, text) : undefined;
    if (!parsed) continue;
    const mutator = new Mutator(parsed);
    const bodies = allIn(statementsOf(parsed, packs).statements).flatMap((statement) => statement.bodies);
    const reached = new Set(bodies.filter(({ name = '' }) => names.includes(name)));
    for (const { name = '', statements } of reached) {
      const isHelper = !names.includes(name);
      if (isHelper && countOf(subjects) > MOST_STATEMENTS) break;
      subjects.push({ isHelper, mutants: allIn(statements).map((one) => mutator.of(one)) });
      const called = statements.flatMap(({ node }) => [...descend(node)].filter(isCall)).map(calledNameOf);
      for (const body of bodies) if (body.name !== undefined && called.includes(body.name)) reached.add(body);
    }
    if (countOf(subjects.filter(({ isHelper }) => !isHelper)) > MOST_STATEMENTS) break;
  }
  return subjects;
}

function countOf(subjects: readonly Subject[]): number {
  return subjects.flatMap(({ mutants }) => mutants).length;
}

export function calledNameOf(call: Node): string {
  return /\w*$/.exec(calleeOf(call))?.[0] ?? '';
}
