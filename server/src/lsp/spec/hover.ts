import type { Hover } from 'vscode-languageserver';
import { isCheckType, keysOf, type MappingEntry, pathTo, SPEC_KEYS } from '../../gate/index.ts';
import { illustrateRegex, specOf } from '../../lint/index.ts';
import { readRunLine } from '../../shell/index.ts';
import { inlineCode, runWithin } from '../../system/index.ts';
import type { OpenDocument } from '../workspace.ts';
import { KEY_DOCS, TYPE_DOCS } from './manual.ts';

const MOST_WORDS_SHOWN = 30;

/** The examples of a regex are left out if they take longer than `limitMs` to find. */
export function hoverInSpec(document: OpenDocument, offset: number, limitMs: number): Hover | undefined {
  const steps = pathTo(specOf(document).tree, offset);
  // A variable can have the name of a key.
  if (steps.slice(0, -1).some((step) => step.entry?.key === 'env')) return undefined;
  const entry = steps.findLast((step) => step.entry)?.entry;
  const key = (steps.length > 2 ? keysOf(undefined) : SPEC_KEYS).find((name) => name === entry?.key);
  if (entry === undefined || key === undefined) return undefined;
  const isOnKey = offset <= entry.keySpan.end;
  const value = isOnKey ? `**${key}**\n\n${KEY_DOCS[key]}` : describeValue(entry, limitMs);
  // The value of an alias is written elsewhere.
  const span = isOnKey ? entry.keySpan : entry.value.span.start > entry.keySpan.end ? entry.value.span : entry.span;
  return value === undefined ? undefined : { range: document.rangeOf(span), contents: { kind: 'markdown', value } };
}

function describeValue({ key, value }: MappingEntry, limitMs: number): string | undefined {
  if (value.kind !== 'scalar' || value.source === '') return undefined;
  if (key === 'type' && isCheckType(value.text)) return `**${value.text}**\n\n${TYPE_DOCS[value.text]}`;
  if (key === 'regex' || key === 'not_regex') return describeRegex(value.text, key === 'not_regex', limitMs);
  return key === 'run' ? describeRun(value.text) : undefined;
}

function describeRegex(source: string, forbids: boolean, limitMs: number): string | undefined {
  const illustration = runWithin(limitMs, () => illustrateRegex(source));
  if (illustration === undefined) return undefined;
  const { kind, match, miss } = illustration;
  if (kind === 'always' || kind === 'never')
    return `**${(kind === 'always') === forbids ? 'Fails' : 'Passes'}** on every file`;
  const [passing, failing] = forbids ? [miss, match] : [match, miss];
  const line = (verdict: string, text: string | undefined) =>
    text === undefined
      ? `**${verdict}** on: no example was found`
      : `**${verdict}** on a file that is ${inlineCode(text)}`;
  return `${line('Passes', passing)}\n\n${line('Fails', failing)}`;
}

function describeRun(run: string): string | undefined {
  const line = readRunLine(run);
  if (line.kind === 'invalid') return undefined;
  if (line.kind === 'shell') return 'Runs in `sh`, because it has shell syntax.';
  const words = line.words.slice(0, MOST_WORDS_SHOWN).map(({ value }) => inlineCode(value));
  const more = line.words.length > MOST_WORDS_SHOWN ? ' …' : '';
  return `Runs without a shell, as these words:\n\n${words.join(' ')}${more}`;
}
