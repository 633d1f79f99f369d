import { basename } from 'node:path';
import * as vscode from 'vscode';
import { notify } from '../messages.ts';
import { choose, fileLabel } from './choices.ts';
import { isInside } from './folders.ts';
import { findSpecs, isSpec } from './specs.ts';

/** The spec being edited, or the only one, or else those that the user picks. `within` narrows them to one folder. */
export async function chooseSpecs(title: string, within?: vscode.Uri): Promise<vscode.Uri[]> {
  const isWanted = (spec: vscode.Uri) => !within || isInside(within.fsPath, spec);
  const active = vscode.window.activeTextEditor?.document;
  if (active && isSpec(active) && isWanted(active.uri)) return [active.uri];
  const specs = (await findSpecs()).filter(isWanted);
  if (specs.length === 0) {
    notify('info', `${within ? basename(within.fsPath) : 'This workspace'} has no truthgate.yaml.`, {
      'Create Spec': () => vscode.commands.executeCommand('truthgate.createSpec'),
      'Use Another Name': () => vscode.commands.executeCommand('workbench.action.openSettings', 'truthgate.specFiles'),
    });
    throw new vscode.CancellationError();
  }
  if (specs.length === 1) return specs;
  const choices = specs.map((spec) => ({ label: fileLabel(spec), value: [spec] }));
  return choose([...choices, { label: 'All specs', value: specs }], { title, placeHolder: 'Which spec?' });
}
