import { dirname, resolve } from 'node:path';
import { editScalar, isCheckType } from '../../../gate/index.ts';
import { kindOfPath, listFolder, nearestName, quote } from '../../../system/index.ts';
import type { RuleReport } from '../../finding.ts';
import { type Field, specRule } from '../linted-spec.ts';

/** Each suggestion lists a folder, which is too slow for a spec in which no path exists. */
const MOST_SUGGESTIONS = 20;

export const missingPath = specRule('missing-path', 'warning', function* ({ fields, root, document }) {
  if (document.root && kindOfPath(root) !== 'folder') {
    const message = `There is no folder ${quote(root, 200)}, so no check can pass. "root" starts from the spec's folder.`;
    yield { span: document.root.span, message };
    return;
  }
  let firstCommand: Field['owner'];
  let missing = 0;
  for (const field of fields) {
    const { key, value, owner } = field;
    if (key === 'run') firstCommand ??= owner;
    if (!isCheckType(owner?.type) || key !== (owner.type === 'command' ? 'cwd' : 'path')) continue;
    if (value.text.trim() === '') continue;
    const kind = kindOfPath(resolve(root, key === 'cwd' ? value.text.replaceAll('\\', '/') : value.text));
    if (kind === undefined) {
      const meant = missing++ < MOST_SUGGESTIONS ? nearestPath(root, value.text) : undefined;
      yield reportAbsent(field, meant, firstCommand !== undefined && firstCommand !== owner);
    } else if (kind === 'folder' && owner.type === 'file_contains') {
      const message = `${quote(value.text)} is a folder, so this check stays unverified. Name one file in it.`;
      yield { span: value.span, message };
    } else if (kind !== 'folder' && key === 'cwd') {
      const message = `${quote(value.text)} is not a folder, so this check stays unverified. Name the folder to run in.`;
      yield { span: value.span, message };
    }
  }
});

function reportAbsent({ value, owner }: Field, meant: string | undefined, followsCommand: boolean): RuleReport {
  const effect = owner?.type === 'file_exists' ? 'fails' : 'stays unverified';
  const fact = `${quote(value.text)} does not exist, so this check ${effect}`;
  if (meant !== undefined) {
    const edits = editScalar(value, [{ span: { start: 0, end: value.text.length }, text: meant }]);
    const fixes = [{ title: `Change to ${quote(meant)}`, edits }];
    return { span: value.span, message: `${fact}. Did you mean ${quote(meant)}?`, fixes };
  }
  if (/[*?$]|^~/.test(value.text)) {
    return { span: value.span, message: `${fact}. Wildcards, ~ and variables are not expanded: name one path.` };
  }
  return followsCommand
    ? { span: value.span, severity: 'info', message: `${fact} unless a command above creates it.` }
    : { span: value.span, message: `${fact}. Create it, or give its path from the spec's root.` };
}

/** An existing path that differs from `written` in its slashes, or by a typo in one of its names. */
function nearestPath(root: string, written: string): string | undefined {
  const names = written.trim().split(/[\\/]/);
  const exists = (parts: readonly string[]) => kindOfPath(resolve(root, parts.join('/'))) !== undefined;
  if (exists(names)) return names.join('/');
  const index = names.findIndex((_, last) => !exists(names.slice(0, last + 1)));
  const siblings = listFolder(dirname(resolve(root, names.slice(0, index + 1).join('/')))).map(({ name }) => name);
  const meant = nearestName(names[index] ?? '', siblings);
  const corrected = meant === undefined ? undefined : names.with(index, meant);
  return corrected && exists(corrected) ? corrected.join('/') : undefined;
}
