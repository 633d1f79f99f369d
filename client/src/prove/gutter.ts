import * as vscode from 'vscode';
import type { Mark } from './proof-run.ts';
import type { Proofs } from './proofs.ts';

interface Colours {
  readonly dark: string;
  readonly light: string;
}

/** The worst first, which is the one that a shared line shows. No two have the same shape. */
const ICONS = [
  { kind: 'unnoticed', dark: '#ff7b72', light: '#cf222e', shape: '<path d="M4 4l8 8M12 4l-8 8"/>' },
  {
    kind: 'inconclusive',
    dark: '#e3b341',
    light: '#9a6700',
    shape: '<path d="M5.3 5.5a2.7 2.7 0 1 1 4.2 2.2C8.5 8.4 8 8.7 8 9.6M8 13v.1"/>',
  },
  { kind: 'pending', dark: '#9da5ad', light: '#6e7781', shape: '<path d="M3.5 8h.1M8 8h.1M12.5 8h.1"/>' },
  { kind: 'covered', dark: '#6cb6ff', light: '#0969da', shape: '<circle cx="8" cy="8" r="4"/>' },
  { kind: 'pinned', dark: '#56d364', light: '#1a7f37', shape: '<path d="M3.5 8.5l3 3 6-7"/>' },
] as const;

const STALE: Colours = { dark: '#7d848c', light: '#8c939b' };

/** Draws each range's outcome beside its lines. A stale one keeps its shape, and is thin and grey. */
export function drawGutter(proofs: Proofs): vscode.Disposable {
  const styles = ICONS.flatMap((icon) =>
    [false, true].map((stale) => ({ kind: icon.kind, stale, type: decorationType(icon, stale) })),
  );
  const draw = () => {
    for (const editor of vscode.window.visibleTextEditors) {
      const marks = proofs.marksIn(editor.document.uri).filter(({ finding }) => !finding.fileIsGone);
      const taken = new Set<number>();
      for (const { kind, stale, type } of styles) {
        const own = marks.filter(({ finding, run }) => finding.kind === kind && run.stale === stale);
        const lines = new Set(own.flatMap(linesOf).filter((line) => !taken.has(line)));
        for (const line of lines) taken.add(line);
        editor.setDecorations(
          type,
          Array.from(lines, (line) => new vscode.Range(line, 0, line, 0)),
        );
      }
    }
  };
  return vscode.Disposable.from(
    ...styles.map(({ type }) => type),
    proofs.onDidChange(draw),
    vscode.window.onDidChangeVisibleTextEditors(draw),
  );
}

function linesOf({ first, last }: Mark): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function decorationType(icon: (typeof ICONS)[number], stale: boolean): vscode.TextEditorDecorationType {
  const inTheme = (theme: keyof Colours) => {
    const stroke = `stroke="${(stale ? STALE : icon)[theme]}" stroke-width="${stale ? 1 : 2}" stroke-linecap="round" stroke-linejoin="round"`;
    const title = `<title>${stale ? 'stale ' : ''}${icon.kind}</title>`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16" fill="none" ${stroke}>${title}${icon.shape}</svg>`;
    return { gutterIconPath: vscode.Uri.parse(`data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`) };
  };
  return vscode.window.createTextEditorDecorationType({ dark: inTheme('dark'), light: inTheme('light') });
}
