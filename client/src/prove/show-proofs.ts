import * as vscode from 'vscode';
import { setContext } from '../context-keys.ts';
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
      void setContext('hasProof', proofs.all.length > 0);
      void setContext(
        'hasProofReport',
        proofs.all.some(({ report }) => report),
      );
    }),
  );
}
