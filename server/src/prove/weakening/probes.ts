// Finds out whether assertions still count, by making them fail: a check that passes then does not run them, or ignores them.
import { applyEdits, type Edit, insertion, lineAt } from '../../system/index.ts';
import type { World } from '../change/worlds.ts';
import { PROBE_MARK, type Reading } from '../experiments/reading.ts';
import { ancestorsOf, type Node } from '../syntax/node.ts';
import { isCase } from '../syntax/statements.ts';
import type { Unit } from './inventory.ts';

export interface Probe {
  readonly unit: Unit;
  readonly node: Node;
}

/** Runs the checks thoroughly, and gives the first run that does not pass. Undefined when there is no answer. */
export type ReadChecks = (world: World) => Promise<Reading | undefined>;

const MOST_RUNS = 8;

/** Whether each probe fails a check. One that is missing from the result could not be tried. */
export async function tryProbes(
  probes: readonly Probe[],
  under: World,
  read: ReadChecks,
): Promise<Map<Probe, boolean>> {
  const fails = new Map<Probe, boolean>();
  const pending = [probes.filter((probe) => editFor(probe, 0))];
  for (let runs = 0, batch = pending.pop(); batch?.length && runs < MOST_RUNS; runs++, batch = pending.pop()) {
    const reading = await read(new Map([...under, ...probed(batch)]));
    if (!reading || reading.ending === 'hang') break;
    const seen = reading.ending === 'invalid' ? [] : batch.filter((_, index) => reading.probes.includes(index));
    const unseen = batch.filter((probe) => !seen.includes(probe));
    if (reading.ending === 'passed') {
      for (const probe of batch) fails.set(probe, false);
    } else if (seen.length > 0) {
      for (const probe of seen) fails.set(probe, true);
      if (unseen.length > 0) pending.push(unseen);
    } else if (batch.length > 1) {
      pending.push(batch.slice(0, batch.length / 2), batch.slice(batch.length / 2));
    } else if (reading.ending !== 'invalid') {
      for (const probe of batch) fails.set(probe, true);
    }
  }
  return fails;
}

export function probed(probes: readonly Probe[]): World {
  const files = new Set(probes.map(({ unit }) => unit.file));
  return new Map(
    [...files].map((file) => {
      const edits = probes.flatMap((probe, index) => (probe.unit.file === file ? (editFor(probe, index) ?? []) : []));
      const apart = edits.filter(
        ({ span }, index) => edits.findIndex((other) => other.span.start === span.start) === index,
      );
      const text = applyEdits(file.text, apart);
      return [file.path, file.language.prepare?.(text, file.path) ?? text];
    }),
  );
}

function editFor({ unit, node }: Probe, id: number): Edit | undefined {
  const { language, text } = unit.file;
  const stop = language.probe(`${PROBE_MARK}${id}`, text.slice(unit.start, unit.end));
  const isExpressionBody = (one: Node) =>
    one.field === 'body' && language.isFunction(one.parent) && !language.isBlock(one);
  const statement = [node, ...ancestorsOf(node)].find(
    (one) => language.isBlock(one.parent) || !one.parent?.parent || isExpressionBody(one) || language.isLooseBody(one),
  );
  if (!statement || statement.start < unit.start) return undefined;
  if (isExpressionBody(statement)) return language.isIndented ? undefined : { span: statement, text: `{ ${stop} }` };
  const isBare = language.isLooseBody(statement) && !isCase(statement.parent);
  if (isBare) return { span: statement, text: `{ ${stop} ${statement.text} }` };
  const indent = text.slice(lineAt(text, statement.start).start, statement.start);
  return insertion(statement.start, language.isIndented && indent.trim() === '' ? `${stop}\n${indent}` : `${stop} `);
}
