import * as vscode from 'vscode';
import { drawGutter } from './gutter.ts';
import { explainOnHover } from './hover.ts';
import { listProblems } from './problems.ts';
import type { Proofs } from './proofs.ts';
import { offerWaivers } from './waive.ts';

export function showProofs(proofs: Proofs): vscode.Disposable {
  return vscode.Disposable.from(
    drawGutter(proofs),
    listProblems(proofs),
    explainOnHover(proofs),
    offerWaivers(proofs),
    proofs.onDidChange(() => {
      const contexts = { hasProof: proofs.all.length > 0, hasProofReport: proofs.all.some(({ report }) => report) };
      for (const [name, value] of Object.entries(contexts))
        void vscode.commands.executeCommand('setContext', `truthgate.${name}`, value);
    }),
  );
}
