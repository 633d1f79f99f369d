import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { withoutIcons } from '../messages.ts';
import { answered, choose, fileLabel } from '../workspace/choices.ts';
import { projectOf } from '../workspace/folders.ts';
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

/** Asks where the samples' paths and commands start. */
export async function chooseRoot(samples: vscode.Uri): Promise<string> {
  const folders = new Map([
    [dirname(samples.fsPath), 'beside the samples, as in the terminal'],
    [projectOf(samples), "the project's folder"],
  ]);
  const choices = Array.from(folders, ([value, description]) => ({
    label: withoutIcons(folderName(value)),
    description,
    value,
  })).reverse();
  const chosen = await choose<string | undefined>([...choices, { label: 'Browse…', value: undefined }], {
    title: 'Calibrate',
    placeHolder: 'In which folder should the checks run?',
  });
  if (chosen !== undefined) return chosen;
  const options = { title: 'Calibrate', canSelectFiles: false, canSelectFolders: true };
  return answered((await vscode.window.showOpenDialog(options))?.[0]).fsPath;
}

/** Such as `shop/test`. */
export function folderName(path: string): string {
  const owner = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(path))?.uri.fsPath;
  return owner === undefined ? path : basename(owner) + path.slice(owner.length);
}
