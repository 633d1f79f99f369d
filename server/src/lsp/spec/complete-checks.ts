import { type CompletionItem, CompletionItemKind, InsertTextFormat, InsertTextMode } from 'vscode-languageserver';
import { type CheckType, columnOf, entryOf, isEmpty, readSpec } from '../../gate/index.ts';
import { applyEdits, lineBreakOf, type Span } from '../../system/index.ts';
import type { OpenDocument } from '../workspace.ts';
import { TYPE_DOCS } from './manual.ts';

interface Template {
  readonly label: string;
  readonly name: string;
  readonly type: CheckType;
  readonly fields: readonly string[];
}

const TEMPLATES: readonly Template[] = [
  { label: 'command check', name: 'tests pass', type: 'command', fields: ['run: ${2:npm test}'] },
  {
    label: 'file_exists check',
    name: 'has a licence',
    type: 'file_exists',
    fields: ['path: ${2:LICENSE}', 'non_empty: true'],
  },
  {
    label: 'contains check',
    name: 'documents usage',
    type: 'file_contains',
    fields: ['path: ${2:README.md}', "contains: '${3:Usage}'"],
  },
  {
    label: 'regex check',
    name: 'lists a release',
    type: 'file_contains',
    fields: ['path: ${2:CHANGELOG.md}', "regex: '${3:(?m)^## [0-9]+}'"],
  },
  {
    label: 'not_contains check',
    name: 'leaves nothing to do',
    type: 'file_contains',
    fields: ['path: ${2:README.md}', "not_contains: '${3:TODO}'"],
  },
];

/** Whole checks to put in the place of `line`, indented like the others, if a check can start there. */
export function completeChecks(document: OpenDocument, line: Span): CompletionItem[] {
  const opening = openingOfCheck(document.text, line);
  if (opening === undefined) return [];
  const { heading, indent } = opening;
  const typedLead = document.text.slice(line.start, line.end).replace(/\w+$/, '');
  return TEMPLATES.map(({ label, name, type, fields }, index) => {
    const keys = [`type: ${type}`, ...fields].map((field) => `${indent}  ${field}`);
    const lines = [...heading, `${indent}- name: \${1:${name}}`, ...keys];
    return {
      label,
      kind: CompletionItemKind.Snippet,
      documentation: { kind: 'markdown', value: TYPE_DOCS[type] },
      sortText: `3${index}`,
      filterText: typedLead + label,
      insertTextFormat: InsertTextFormat.Snippet,
      insertTextMode: InsertTextMode.asIs,
      textEdit: { range: document.rangeOf(line), newText: lines.join(lineBreakOf(document.text)) },
    };
  });
}

function openingOfCheck(text: string, line: Span): { heading: string[]; indent: string } | undefined {
  const { tree } = readSpec(applyEdits(text, [{ span: line, text: ' '.repeat(line.end - line.start) }]));
  const checks = entryOf(tree, 'checks');
  if (checks === undefined) return { heading: ['checks:'], indent: '  ' };

  const nextKey = tree.kind === 'mapping' ? tree.entries[tree.entries.indexOf(checks) + 1] : undefined;
  if (line.start < checks.keySpan.end || line.start > (nextKey?.keySpan.start ?? Infinity)) return undefined;
  const indentAt = (offset: number) => ' '.repeat(columnOf(text, offset));
  const list = checks.value;
  if (isEmpty(list)) return { heading: [], indent: `${indentAt(checks.keySpan.start)}  ` };
  if (list.kind !== 'sequence' || list.flow) return undefined;
  const splitsCheck = list.items.some(({ span }) => span.start < line.start && line.start < span.end);
  return splitsCheck ? undefined : { heading: [], indent: indentAt(list.span.start) };
}
