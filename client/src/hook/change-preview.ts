import * as vscode from 'vscode';
import type { FilePreview, HookChangePreview } from '../../../server/src/lsp/protocol.ts';
import { banner, html, prose, section, type Html } from '../pages/html.ts';

const ACTIONS = { create: 'New', change: 'Changed', remove: 'Removed' } as const;
const LINE_STYLES: Partial<Record<string, string>> = { '+': 'added', '-': 'removed' };

export function changePreview({ files, notes }: HookChangePreview): Html {
  // The settings come last in the plan, and matter most to the reader.
  const readable = files.filter(({ hunks }) => hunks.length > 0).toReversed();
  const programs = files.filter(({ hunks }) => hunks.length === 0);
  return html`${notes.length > 0 && banner('doubtful', 'Before you decide', notes.map(prose))}
  ${readable.map(
    (file) =>
      html`<h2>${heading(file)}</h2>
        ${file.hunks.map((hunk) => html`<pre class="diff">${hunk.map(diffLine)}</pre>`)}`,
  )}
  ${section("The hook's own files", programs.map(heading))}`;
}

function heading({ path, action }: FilePreview): Html {
  return html`${vscode.workspace.asRelativePath(path)} <span class="muted">${ACTIONS[action]}</span>`;
}

function diffLine(line: string): Html {
  return html`<span class="${LINE_STYLES[line.charAt(0)]}">${line}</span>`;
}
