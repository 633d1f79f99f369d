import { type CompletionItem, CompletionItemKind } from 'vscode-languageserver';
import { readPackSource } from '../../lint/index.ts';
import { type Annotation, LOOK_KINDS, sectionNamesOf, sectionOf } from '../../packs/index.ts';
import { POSIX_CLASSES } from '../../pattern/index.ts';
import { lineAt } from '../../system/index.ts';
import type { OpenDocument } from '../workspace.ts';
import { describeSection } from './hover.ts';

const ANNOTATIONS: Record<Annotation['kind'], string> = {
  why: 'The reason that is shown when the entry below fires.',
  match: 'A text on which the entry below must fire. It is run as you type.',
  'no-match': 'A text on which the entry below must stay silent. It is run as you type.',
  unless: 'A regex that exempts a text from the entry below.',
  look: `In destructive/: what the guard looks at before it asks. One of ${LOOK_KINDS.join(', ')}.`,
  init: 'In [project_file]: a command that `truthgate init` writes as a check when the entry below matches.',
  prints: 'In [failure_lines_command]: a line that the command below prints when it fails.',
  'case-sensitive': 'The entry below tells upper case from lower.',
};

/** Makes the edit that puts a text in place of what was typed, and of the closing marks that the editor added. */
type Replace = (typed: string, closers: RegExp, newText: string) => CompletionItem['textEdit'];

export function completeInPack(document: OpenDocument, offset: number): CompletionItem[] {
  const line = lineAt(document.text, offset);
  const before = document.text.slice(line.start, offset).trimStart();
  const replace: Replace = (typed, closers, newText) => {
    const [closing = ''] = closers.exec(document.text.slice(offset, line.end)) ?? [];
    return { range: document.rangeOf({ start: offset - typed.length, end: offset + closing.length }), newText };
  };

  if (/^#\s*[\w-]*$/.test(before)) return annotations(before, replace);
  if (/^#(?!\s*unless:)/.test(before)) return [];
  const [openClass] = /\[?\[:[a-z]*$|\[\[$/.exec(before) ?? [];
  if (openClass !== undefined)
    return posixClasses(openClass, isInBrackets(before.slice(0, -openClass.length)), replace);
  return /^(?:\[[\w-]*)?$/.test(before) ? sections(document, before, replace) : [];
}

function annotations(typed: string, replace: Replace): CompletionItem[] {
  return Object.entries(ANNOTATIONS).map(([kind, documentation]) => ({
    label: kind,
    kind: CompletionItemKind.Keyword,
    documentation,
    filterText: `# ${kind}`,
    textEdit: replace(typed, /^/, kind === 'case-sensitive' ? `# ${kind}` : `# ${kind}: `),
  }));
}

function posixClasses(typed: string, inBrackets: boolean, replace: Replace): CompletionItem[] {
  return Array.from(POSIX_CLASSES, ([name, { meaning }]) => ({
    label: `[:${name}:]`,
    kind: CompletionItemKind.Class,
    detail: meaning,
    filterText: `${typed.replace(/:.*/, '')}:${name}`,
    textEdit: inBrackets
      ? replace(typed, /^[a-z]*:?\](?=.*\])|^/, `[:${name}:]`)
      : replace(typed, typed.startsWith('[[') ? /^(?:[a-z]*:?\]\]?)?/ : /^(?:[a-z]*:?\])?/, `[[:${name}:]]`),
  }));
}

function isInBrackets(before: string): boolean {
  return before.replace(/\\.|\[\^?\]?(?:\[:\w+:\]|[^\]])*\](?<!:\])/g, '').includes('[');
}

function sections(document: OpenDocument, typed: string, replace: Replace): CompletionItem[] {
  const { folder } = readPackSource(document);
  return sectionNamesOf(folder).map((name) => {
    const section = sectionOf(folder, name);
    return {
      label: `[${name}]`,
      kind: CompletionItemKind.Module,
      detail: section?.rule,
      documentation: section && { kind: 'markdown', value: describeSection(section) },
      textEdit: replace(typed, /^(?:[\w-]*\])?/, `[${name}]`),
    };
  });
}
