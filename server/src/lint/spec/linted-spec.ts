import {
  type Check,
  type CommandCheck,
  entryOf,
  invocationKey,
  isEmpty,
  type Mapping,
  type MappingEntry,
  parsedRegexes,
  proveCommand,
  readSpec,
  rootOf,
  type Scalar,
  scalarOf,
  type SpecDocument,
} from '../../gate/index.ts';
import { type Classification, classify, type Pattern } from '../../pattern/index.ts';
import type { Loss } from '../../shell/index.ts';
import type { Span } from '../../system/index.ts';
import { lintRule } from '../finding.ts';
import type { LintSource, Prove } from '../linter.ts';

export const specRule = lintRule<LintedSpec>;

/** A spec, laid out for the rules. It holds only the checks that are enabled and readable. */
export interface LintedSpec {
  readonly document: SpecDocument;
  readonly root: string;
  readonly checks: readonly WrittenCheck[];
  /** Every value that is a scalar, `root` included. */
  readonly fields: readonly Field[];
  /** The valid ones. */
  readonly regexes: readonly RegexField[];
  readonly commands: readonly CommandField[];
  readonly prove: Prove;
}

export interface WrittenCheck {
  /** Where its item of the list is written, which for an alias is not where its mapping is. */
  readonly span: Span;
  readonly mapping: Mapping;
  readonly type: string | undefined;
  readonly check: Check | undefined;
}

export interface Field {
  readonly key: string;
  readonly entry: MappingEntry;
  readonly value: Scalar;
  /** Absent for the spec's own keys. */
  readonly owner?: WrittenCheck;
}

export interface RegexField extends Field {
  readonly owner: WrittenCheck;
  readonly pattern: Pattern;
  /** True for `not_regex`. */
  readonly forbids: boolean;
  /** Absent while the proof is still running. */
  readonly kind: Classification['kind'] | undefined;
}

interface CommandField extends Field {
  readonly check: CommandCheck;
}

const documents = new WeakMap<LintSource, SpecDocument>();

/** Reads each version of a spec once, however many features ask for it. */
export function specOf(source: LintSource): SpecDocument {
  const document = documents.get(source) ?? readSpec(source.text);
  documents.set(source, document);
  return document;
}

export function lintedSpecOf(source: LintSource, prove: Prove): LintedSpec {
  const document = specOf(source);
  const checks = document.entries.flatMap(({ node, span, enabled, readable, check }) =>
    enabled && readable && node.kind === 'mapping'
      ? { span, mapping: node, type: scalarOf(node, 'type')?.text, check }
      : [],
  );
  const fields: Field[] = [];
  const regexes: RegexField[] = [];
  const commands: CommandField[] = [];
  // This runs for every field on every keystroke, and spreads and `flatMap` are several times slower.
  const add = (entry: MappingEntry | undefined, owner?: WrittenCheck) => {
    if (entry?.value.kind !== 'scalar' || isEmpty(entry.value)) return;
    const { key, value } = entry;
    fields.push({ key, entry, value, owner });
    if (key === 'run' && owner?.check?.type === 'command')
      commands.push({ key, entry, value, owner, check: owner.check });
    if (owner?.type !== 'file_contains' || (key !== 'regex' && key !== 'not_regex')) return;
    const pattern = parsedRegexes.get(value.text);
    if ('problem' in pattern) return;
    const kind = prove(`classify ${pattern.source}`, () => classify(pattern))?.kind;
    regexes.push({ key, entry, value, owner, pattern, forbids: key === 'not_regex', kind });
  };
  add(entryOf(document.tree, 'root'));
  for (const owner of checks) for (const entry of owner.mapping.entries) add(entry, owner);
  return { document, root: rootOf(document, source.path), checks, fields, regexes, commands, prove };
}

/** Why a command cannot fail, if that is proved. */
export function lossOf({ prove }: LintedSpec, { check }: CommandField): Loss | undefined {
  return prove(`status ${check.expectExit} ${invocationKey(check)}`, () => proveCommand(check));
}
