// A walkthrough takes the keyboard focus shortly after it opens, or one of its steps does, even from an open question.
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

/** Its animation takes 250 ms. */
const SETTLE_MS = 300;

/** A command waits for this, so that its first question comes after the walkthrough's move and keeps the focus. */
export async function walkthroughSettled(): Promise<void> {
  if (mayBeWalkthrough(vscode.window.tabGroups.activeTabGroup.activeTab)) await sleep(SETTLE_MS);
}

/** The editor opens a new extension's walkthrough by itself. This gives the focus back to a question that is open then. */
export async function keepingFocus<Answer>(question: Thenable<Answer>): Promise<Answer> {
  let timer: NodeJS.Timeout | undefined;
  const listener = vscode.window.tabGroups.onDidChangeTabs(({ opened }) => {
    if (!opened.some(mayBeWalkthrough)) return;
    clearTimeout(timer);
    // It must first be drawn.
    timer = setTimeout(() => void vscode.commands.executeCommand('workbench.action.focusQuickOpen'), 3 * SETTLE_MS);
  });
  try {
    return await question;
  } finally {
    clearTimeout(timer);
    listener.dispose();
  }
}

/** The API has no type for its tab. */
function mayBeWalkthrough(tab: vscode.Tab | undefined): boolean {
  return tab !== undefined && tab.input === undefined;
}
