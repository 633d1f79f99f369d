import * as vscode from 'vscode';
import { answered, choose, fileLabel } from '../workspace/choices.ts';
import { findOwnFiles } from '../workspace/specs.ts';

/** Asks which samples file to use, with the one being edited first. */
export async function chooseSamples(): Promise<vscode.Uri> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const found = await findOwnFiles('**/*{samples,calibration}*.{json,jsonl}');
  if (active && found.some(({ fsPath }) => fsPath === active.fsPath)) return active;

  const candidates = [...(active && /\.jsonl?$/.test(active.path) ? [active] : []), ...found.sort(byPath)];
  const choices = candidates.map((file) => ({ label: fileLabel(file), value: file }));
  const chosen = await choose<vscode.Uri | undefined>([...choices, { label: 'Browse…', value: undefined }], {
    title: 'Calibrate',
    placeHolder: 'A samples file: checks or hook events, each with its known outcome',
  });
  if (chosen) return chosen;
  const browsed = await vscode.window.showOpenDialog({ title: 'Calibrate', filters: { Samples: ['json', 'jsonl'] } });
  return answered(browsed?.[0]);
}

function byPath(a: vscode.Uri, b: vscode.Uri): number {
  return a.path.localeCompare(b.path);
}
